/* oncemore words: every text of a game, as a locale file to fill in. */
#include <stdio.h>

#include "common/content/language.h"
#include "common/content/texts.h"
#include "common/text/alloc.h"
#include "common/text/json_write.h"
#include "server/commands/commands.h"
#include "server/commands/pack_flags.h"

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
