#include "common/script/error.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/text/utf8.h"

enum { MOST_FRAMES = 12 };

void copy_printable(char *to, size_t size, span text)
{
    buffer printable = {0};
    utf8_add_printable(&printable, text.data, text.length < size ? text.length : size);
    size_t length = printable.length < size ? printable.length : size - 1;
    while ((buffer_text(&printable)[length] & 0xC0) == 0x80)
        length--;
    snprintf(to, size, "%.*s", (int)length, buffer_text(&printable));
    buffer_free(&printable);
}

/* False for a function in C. */
static bool place_of_frame(lua_State *lua, const pack *pack, lua_Debug *frame, script_place *place)
{
    if (!lua_getinfo(lua, "Sl", frame) || frame->currentline <= 0)
        return false;
    buffer name = {0};
    buffer_add(&name, frame->source + strlen("@scripts/"), frame->srclen - strlen("@scripts/.lua"));
    *place = (script_place){pack_find(pack, PACK_SCRIPTS, buffer_text(&name)), frame->currentline};
    buffer_free(&name);
    return true;
}

void error_find_place(lua_State *lua, const pack *pack, script_place *place)
{
    lua_Debug frame;
    for (int level = 0; lua_getstack(lua, level, &frame); level++)
        if (place_of_frame(lua, pack, &frame, place))
            return;
}

static void add_function_name(buffer *out, lua_State *lua, lua_Debug *frame, const char *otherwise)
{
    lua_getinfo(lua, "n", frame);
    const char *name = frame->name ? frame->name : otherwise;
    if (strcmp(frame->what, "main") == 0)
        name = "the file";
    utf8_add_printable(out, name, strnlen(name, SCRIPT_MESSAGE_BYTES));
}

static void write_stack(lua_State *lua, const pack *pack, const char *entry, script_error *error)
{
    static const char more[] = "...\n";
    buffer lines = {0};
    lua_Debug frame, caller;
    script_place place;
    for (int level = 0, count = 0; lua_getstack(lua, level, &frame); level++) {
        if (!place_of_frame(lua, pack, &frame, &place))
            continue;
        size_t start = lines.length;
        lua_getinfo(lua, "t", &frame);
        bool is_entry = !frame.istailcall && !lua_getstack(lua, level + 1, &caller);
        buffer_add_format(&lines, "%s:%d in ", pack->scripts[place.script].file, place.line);
        add_function_name(&lines, lua, &frame, is_entry ? entry : "a function");
        buffer_add_char(&lines, '\n');
        if (++count > MOST_FRAMES || lines.length > sizeof error->stack - sizeof more) {
            lines.length = start;
            buffer_add_text(&lines, more);
            break;
        }
    }
    snprintf(error->stack, sizeof error->stack, "%s", buffer_text(&lines));
    buffer_free(&lines);
}

/* Lua starts a message with "scripts/NAME.lua:LINE: ", and shortens a long name to "...ME.lua". */
static const char *without_place(const char *text, int *line)
{
    const char *name_end = strstr(text, ".lua:");
    if (!name_end || (strncmp(text, "scripts/", strlen("scripts/")) != 0 && *text != '.'))
        return text;
    char *rest;
    int stated = (int)strtol(name_end + strlen(".lua:"), &rest, 10);
    if (*line && *line != stated)
        return text;
    *line = stated;
    return rest + strspn(rest, ": ");
}

void error_take(sandbox *box, const pack *pack, const char *entry, script_error *error)
{
    const char *text = "it raised an error that is not text";
    error_find_place(box->lua, pack, &error->place);
    if (lua_gettop(box->lua) && lua_type(box->lua, -1) == LUA_TSTRING)
        text = without_place(lua_tostring(box->lua, -1), &error->place.line);
    text = box->budget->exceeded ? box->budget->exceeded : text;
    copy_printable(error->message, sizeof error->message, (span){text, strlen(text)});
    write_stack(box->lua, pack, entry, error);
}
