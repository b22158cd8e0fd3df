/* Which of a project's pictures go into art/. */
#include <sodium.h>
#include <sys/stat.h>

#include "common/content/bounds.h"
#include "common/content/files.h"
#include "server/import/conversion.h"

/* NULL if it can be shown. */
static const char *problem_of(conversion *work, const char *path)
{
    static const char signature[] = "\x89PNG\r\n\x1a\n";
    struct stat about;
    buffer start = {0};
    bool is_read = stat(path, &about) == 0 && read_up_to(path, &start, sizeof signature) == 0;
    bool is_png =
        start.length >= strlen(signature) && memcmp(start.data, signature, strlen(signature)) == 0;
    buffer_free(&start);
    if (!is_read || !is_png)
        return is_read ? "is not a PNG file" : "cannot be read";
    if (about.st_size > PACK_MAX_PICTURE_MIB << 20)
        return formatted(work, "is larger than %d MiB", PACK_MAX_PICTURE_MIB);
    if (work->picture_bytes + (size_t)about.st_size > (size_t)PACK_MAX_ART_MIB << 20)
        return formatted(work, "would take the pictures over %d MiB", PACK_MAX_ART_MIB);
    work->picture_bytes += (size_t)about.st_size;
    return NULL;
}

/* A name that every system, the pack's loader and a URL take as it is. */
static const char *place_for(conversion *work, const char *folder, const char *name)
{
    char *plain = (char *)formatted(work, "%s", clean_name(work, name));
    for (char *at = plain; (at = strpbrk(at, "/\\:*?\"<>|%#.~"));)
        *at = '_';
    const char *stem = formatted(work, "art/%s/%s", folder, *plain ? plain : "picture");
    return formatted(work, "%s.png", claim_name(work, &work->picture_names, stem));
}

static const char *find_in(conversion *work, const char *folder, const char *name,
                           const char *ending)
{
    return folder
               ? project_find(work->project, formatted(work, "img/%s/%s%s", folder, name, ending))
               : NULL;
}

static picture_copy look_for(conversion *work, const char *folder, const char *fallback,
                             const char *name)
{
    const char *path = find_in(work, folder, name, ".png");
    path = path ? path : find_in(work, fallback, name, ".png");
    bool is_encrypted =
        find_in(work, folder, name, ".rpgmvp") || find_in(work, folder, name, ".png_");
    const char *problem = path           ? problem_of(work, path)
                          : is_encrypted ? "is encrypted"
                                         : "is not there";
    if (!problem)
        return (picture_copy){path, place_for(work, folder, name)};
    report_note(work, formatted(work, "The picture img/%s/%s %s.", folder, clean_name(work, name),
                                problem));
    return (picture_copy){0};
}

const char *take_picture(conversion *work, const char *folder, const char *fallback,
                         const char *name)
{
    enum { MOST_NAME_BYTES = 255 };
    if (!*name)
        return NULL;
    /* In hex, since the map would take "Slime_1" and "Slime1" for one. */
    char spelled[2 * MOST_NAME_BYTES + 1];
    sodium_bin2hex(spelled, sizeof spelled, (const unsigned char *)name,
                   strnlen(name, MOST_NAME_BYTES));
    uint32_t *number = name_map_put(&work->picture_numbers, &work->arena,
                                    formatted(work, "%s/%s", folder, spelled));
    if (!*number) {
        picture_copy found = look_for(work, folder, fallback, name);
        buffer_add(&work->pictures, &found, sizeof found);
        *number = (uint32_t)(work->pictures.length / sizeof found);
    }
    return ((const picture_copy *)work->pictures.data)[*number - 1].to;
}
