/* Baked light as it is kept: see formats/bake.h. */
#pragma once

#include "tools/base/error.h"

typedef struct {
    char *identity;
    guint64 shape, inputs;
    GBytes *splits, *light;
} gbx_bake_record;

/** A set of gbx_bake_record. Two actors may have one name, so they are told apart by `inputs` too.
 */
typedef GHashTable gbx_bake_records;

gbx_bake_records *gbx_bake_records_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_bake_records, g_hash_table_unref)

/** Adds a copy. */
void gbx_bake_records_add(gbx_bake_records *records, const gbx_bake_record *record);

/** NULL if there is none, or it is out of date. */
const gbx_bake_record *gbx_bake_records_find(gbx_bake_records *records, const char *identity,
                                             guint64 inputs);

typedef enum {
    GBX_BAKE_READ,
    GBX_BAKE_ABSENT,
    GBX_BAKE_DAMAGED,
    GBX_BAKE_NEWER
} gbx_bake_file_state;

/** Adds the file's records, if it is whole. */
gbx_bake_file_state gbx_bake_file_read(const char *path, gbx_bake_records *records);

/** The same records give the same bytes, and a file that has those already is left alone. */
bool gbx_bake_file_write(const char *path, gbx_bake_records *records, GError **error);

/** Mixes bytes into a hash of inputs, which starts as zero. */
guint64 gbx_bake_hash(guint64 hash, const void *data, gsize size);

#define GBX_BAKE_HASH(hash, value) gbx_bake_hash(hash, &(value), sizeof(value))
