/* Results kept in a build folder, each with the content hashes of the files that it came from. */
#pragma once

#include "tools/base/error.h"

/** Call before sources are read. What comes from one that changes after this is not stored, as it
 *  may have been made from the file's earlier contents. */
void gbx_cache_start_reading(void);

/** The value stored under `key`, if it has that type and none of its sources has changed. A missing
 *  or damaged entry is simply not there. */
GVariant *gbx_cache_find(const char *folder, const char *key, const char *type);

/** Takes a floating value. A cache that cannot be written only costs time, so this cannot fail. */
void gbx_cache_store(const char *folder, const char *key, const char *const *sources,
                     GVariant *value);

/** A floating "ay". */
GVariant *gbx_bytes_to_variant(GBytes *bytes);

/** A copy, because bytes inside a variant are not aligned. */
GBytes *gbx_bytes_from_variant(GVariant *bytes);
