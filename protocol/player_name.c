#include "protocol/player_name.h"

#include <sodium.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "common/text/utf8.h"

/* Drawn as nothing, though Unicode counts them neither as spaces nor as ignorable. */
static bool is_empty_symbol(uint32_t code)
{
    enum { BRAILLE_BLANK = 0x2800, OBJECT_REPLACEMENT = 0xFFFC, NULL_NOTEHEAD = 0x1D159 };
    return code == BRAILLE_BLANK || code == OBJECT_REPLACEMENT || code == NULL_NOTEHEAD;
}

/* Set aside for future invisible characters, so hidden already, but unknown to utf8proc. */
static bool is_reserved_as_ignorable(uint32_t code)
{
    return code == 0x2065 || (code >= 0xFFF0 && code <= 0xFFF8) ||
           (code >= 0xE0000 && code <= 0xE0FFF);
}

bool player_name_fold(buffer *out, const char *name)
{
    char *folded = (char *)utf8proc_NFKC_Casefold((const uint8_t *)name);
    bool is_visible = false;
    for (size_t at = 0, length = folded ? strlen(folded) : 0; at < length;) {
        uint32_t code;
        at += utf8_decode(folded + at, length - at, &code);
        utf8proc_category_t category = utf8proc_category((int32_t)code);
        if (category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_CF ||
            is_empty_symbol(code) || is_reserved_as_ignorable(code))
            continue;
        is_visible |= category != UTF8PROC_CATEGORY_MN && category != UTF8PROC_CATEGORY_ME;
        if (code != '_' && code != '-')
            utf8_encode(out, code);
    }
    free(folded);
    return is_visible;
}

bool player_name_is_visible(const char *name)
{
    buffer seen = {0};
    bool is_visible = player_name_fold(&seen, name);
    buffer_free(&seen);
    return is_visible;
}

uint64_t player_name_look(const char *name)
{
    static const uint8_t key[crypto_shorthash_KEYBYTES];
    buffer seen = {0};
    player_name_fold(&seen, name);
    uint64_t look;
    crypto_shorthash((uint8_t *)&look, (const uint8_t *)buffer_text(&seen), seen.length, key);
    buffer_free(&seen);
    return look;
}
