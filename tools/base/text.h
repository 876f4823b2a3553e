/* Text as people save and type it. */
#pragma once

#include "tools/base/error.h"

/** The bytes as UTF-8, with no byte-order mark. UTF-16 is converted, and what is neither is read as
 *  Windows-1252. */
char *gbx_text_decode(GBytes *bytes, GError **error);
char *gbx_text_read(const char *path, GError **error);

/** The way back: in the encoding of `like`, with a byte-order mark if that has one. A text that the
 *  encoding cannot hold stays UTF-8. */
GBytes *gbx_text_encode(const char *text, GBytes *like);

/** Equal but for letter case and how accents are encoded. */
bool gbx_same_name(const char *a, const char *b);

/** The place of the same name in a list that ends with NULL, or -1. */
int gbx_find_name(const char *const *names, const char *name);

/** What all names that are the same as this one have in common. */
char *gbx_name_key(const char *name);

/** The option that `typed` is most likely a slip for, or NULL. `options` ends with NULL. */
const char *gbx_nearest_name(const char *typed, const char *const *options);

/** `did you mean "x"?` for a near miss; otherwise, or if `typed` is NULL, `choose from a, b, c`. */
char *gbx_advice(const char *typed, const char *const *options);

/** A decimal number in any locale, with nothing but spaces around it. */
bool gbx_parse_number(const char *text, double *number);

/** Valid UTF-8 that cannot steer a terminal: control characters, but for line ends and tabs, are
 *  written as escapes. */
char *gbx_printable(const char *text);

/** For sorting an array of texts. */
int gbx_compare_texts(gconstpointer a, gconstpointer b);

/** Rounded up. */
static inline guint gbx_kib(guint bytes)
{
    return (bytes + 1023) / 1024;
}
