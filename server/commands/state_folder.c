#include "server/commands/state_folder.h"

#include <errno.h>
#include <pwd.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *home_folder(void)
{
    const char *home = getenv("HOME");
    if (home && *home)
        return home;
    const struct passwd *user = getpwuid(getuid());
    return user ? user->pw_dir : "";
}

bool add_state_folder(buffer *path)
{
    const char *state = getenv("XDG_STATE_HOME");
    if (state && state[0] == '/')
        buffer_add_format(path, "%s/oncemore", state);
    else
        buffer_add_format(path, "%s/.local/state/oncemore", home_folder());
    buffer_text(path);
    for (char *slash = strchr(path->data + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path->data, 0700); /* a failure that matters shows at the last one */
        *slash = '/';
    }
    return mkdir(path->data, 0700) == 0 || errno == EEXIST;
}
