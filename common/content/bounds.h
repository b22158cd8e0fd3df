/* How much one load reads, over all its layers. docs/packs.md states the same numbers. */
#ifndef ONCEMORE_CONTENT_BOUNDS_H
#define ONCEMORE_CONTENT_BOUNDS_H

enum {
    PACK_FORMAT = 2,
    PACK_MAX_PICTURE_MIB = 2,
    PACK_MAX_ART_MIB = 256,
    PACK_MAX_FILE_MIB = 16,
    PACK_MAX_TOTAL_MIB = 64,
    PACK_MAX_LANGUAGES = 200,
    PACK_MAX_FILES = 100000, /* folders and files of any sort count too */
    PACK_MAX_FOLDER_DEPTH = 32,
    PACK_MAX_NESTING = 64,
    PACK_MAX_VALUES = 4000000,
    PACK_MAX_DIAGNOSTICS = 10000, /* errors, and as many warnings */
};

#endif
