/* oncemore words: every text of a game, as a locale file to fill in. */
#include <stdio.h>

#include "common/content/language.h"
#include "common/content/texts.h"
#include "common/script/lexer.h"
#include "common/text/alloc.h"
#include "common/text/json_write.h"
#include "common/text/utf8.h"
#include "server/commands/commands.h"
#include "server/commands/pack_flags.h"

static bool is_sentence(const char *text)
{
    static const char *const endings[] = {".", "!", "?", "…", "。", "！", "？"};
    size_t length = strlen(text);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (length > strlen(endings[i]) && !strcmp(text + length - strlen(endings[i]), endings[i]))
            return true;
    return false;
}

static const char *unescaped(arena *arena, span literal)
{
    char *text = arena_copy(arena, literal.data, literal.length), *end = text;
    for (const char *at = text; *at; at++) {
        at += *at == '\\' && at[1] && strchr("\\\"'", at[1]);
        *end++ = *at;
    }
    *end = '\0';
    return text;
}

/* A line that is kept in a table before it is said can only be told by its look. */
static void add_spoken_lines(text_set *texts, const script_def *script)
{
    lua_lexer lexer = {{script->text, script->length}, 1};
    bool follows_say = false;
    for (lua_token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        const char *text = token.kind == TOKEN_STRING ? unescaped(&texts->arena, token.text) : "";
        if ((follows_say || is_sentence(text)) && utf8_is_printable(text, strlen(text)))
            text_set_add(texts, text);
        follows_say = token_is(token, "say") || (follows_say && token_is(token, "("));
    }
}

static void write_locale(buffer *out, const text_set *texts, const language *known)
{
    const char *separator = "\n";
    buffer_add_char(out, '{');
    for (const listed_text *each = texts->first; each; each = each->hh.next) {
        if (translate(known, each->text) != each->text)
            continue;
        buffer_add_format(out, "%s  \"", separator);
        json_add_escaped(out, each->text, strlen(each->text));
        buffer_add_text(out, "\": \"\"");
        separator = ",\n";
    }
    buffer_add_text(out, "\n}");
}

int command_words(int argc, char **argv)
{
    const char *missing = NULL;
    const flag flags[] = {
        {"missing", "TAG", "List only what has no translation into this language yet",
         .text = &missing},
    };
    command_line line = {
        .usage = "words [--missing TAG] [DIR…]",
        .summary = "Print every text of these packs, layered in order, as a file for locales/.\n"
                   "\"builtin\" is the built-in pack, as is an empty list.",
        .flags = flags,
        .flag_count = COUNT_OF(flags),
        .max_operands = FLAG_MAX_REPEATS,
    };
    int status;
    if (!flags_parse(&line, argc, argv, &status))
        return status;
    char tag[LANGUAGE_TAG_SIZE];
    if (missing && !language_tag(missing, tag))
        return complain(EXIT_WRONG_CALL, "--missing takes a language's tag, such as es or pt-BR");

    text_list folders = {.count = line.operand_count};
    for (size_t i = 0; i < folders.count; i++)
        folders.items[i] = line.operands[i];
    pack *pack = load_pack_or_complain(&folders);
    if (!pack)
        return EXIT_JOB_FAILED;
    text_set texts = pack_texts(pack);
    for (uint32_t i = 0; i < pack->counts[PACK_SCRIPTS]; i++)
        add_spoken_lines(&texts, &pack->scripts[i]);
    buffer out = {0};
    write_locale(&out, &texts,
                 missing && pack_has_language(pack, tag) ? pack_language(pack, tag) : NULL);
    status = 0;
    if (puts(buffer_text(&out)) < 0 || fflush(stdout) != 0)
        status = complain(EXIT_JOB_FAILED, "cannot write the texts");
    buffer_free(&out);
    text_set_free(&texts);
    pack_free(pack);
    return status;
}
