#include "server/import/import.h"

#include <stdio.h>
#include <strings.h>

#include "common/text/alloc.h"
#include "server/commands/commands.h"
#include "server/commands/flags.h"

int command_import(int argc, char **argv)
{
    bool json = false;
    const flag flags[] = {{"json", NULL, "Print what became of each entry as JSON", .on = &json}};
    command_line line = {
        .usage = "import rpgmaker PROJECT PACK [--json]",
        .summary = "Turns the folder of an RPG Maker MV or MZ game into a pack, in a new folder.",
        .flags = flags,
        .flag_count = COUNT_OF(flags),
        .min_operands = 3,
        .max_operands = 3,
    };
    int status = 0;
    if (!flags_parse(&line, argc, argv, &status))
        return status;
    if (strcasecmp(line.operands[0], "rpgmaker") != 0)
        return complain(EXIT_WRONG_CALL, "there is no importer \"%s\"; the only one is rpgmaker",
                        line.operands[0]);
    buffer said = {0};
    if (import_rpg_maker(line.operands[1], line.operands[2], json, &said))
        fputs(buffer_text(&said), stdout);
    else
        status = complain(EXIT_JOB_FAILED, "%s", buffer_text(&said));
    buffer_free(&said);
    return status;
}
