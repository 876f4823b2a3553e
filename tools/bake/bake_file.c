#include "tools/bake/bake_file.h"

#include <string.h>

#include "formats/bake.h"
#include "tools/base/cache.h"
#include "tools/base/containers.h"
#include "tools/base/files.h"

guint64 gbx_bake_hash(guint64 hash, const void *data, gsize size)
{
    for (gsize at = 0; at < size; at += sizeof(guint64)) {
        guint64 word = 0;
        memcpy(&word, (const guint8 *)data + at, MIN(sizeof word, size - at));
        hash = (hash + word + size) * 0x9E3779B97F4A7C15U;
        hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93U;
        hash ^= hash >> 29;
    }
    return hash;
}

static int in_order(gconstpointer a, gconstpointer b)
{
    const gbx_bake_record *left = a, *right = b;
    int by_name = strcmp(left->identity, right->identity);
    return by_name ? by_name : GBX_COMPARE(left->inputs, right->inputs);
}

static guint hash_record(gconstpointer record)
{
    return (guint)((const gbx_bake_record *)record)->inputs;
}

static gboolean same_record(gconstpointer a, gconstpointer b)
{
    return in_order(a, b) == 0;
}

static void free_record(gpointer data)
{
    gbx_bake_record *record = data;
    g_free(record->identity);
    g_bytes_unref(record->splits);
    g_bytes_unref(record->light);
    g_free(record);
}

gbx_bake_records *gbx_bake_records_new(void)
{
    return g_hash_table_new_full(hash_record, same_record, free_record, NULL);
}

void gbx_bake_records_add(gbx_bake_records *records, const gbx_bake_record *record)
{
    if (g_hash_table_contains(records, record)) return;
    gbx_bake_record copy = {g_strdup(record->identity), record->shape, record->inputs,
                            g_bytes_ref(record->splits), g_bytes_ref(record->light)};
    g_hash_table_add(records, g_memdup2(&copy, sizeof copy));
}

const gbx_bake_record *gbx_bake_records_find(gbx_bake_records *records, const char *identity,
                                             guint64 inputs)
{
    return g_hash_table_lookup(records,
                               &(gbx_bake_record){.identity = (char *)identity, .inputs = inputs});
}

static gbx_bake_header header_for(const guint8 *records, gsize size)
{
    gbx_bake_header header = {.magic = GBX_BAKE_MAGIC, .version = GBX_BAKE_VERSION};
    gsize digest_size = sizeof header.digest;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(checksum, records, (gssize)size);
    g_checksum_get_digest(checksum, header.digest, &digest_size);
    return header;
}

gbx_bake_file_state gbx_bake_file_read(const char *path, gbx_bake_records *records)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) return GBX_BAKE_ABSENT;
    g_autoptr(GBytes) file = gbx_file_read(path, NULL);
    gsize size = 0;
    const gbx_bake_header *header = file ? g_bytes_get_data(file, &size) : NULL;
    if (size < sizeof *header || header->magic != GBX_BAKE_MAGIC) return GBX_BAKE_DAMAGED;
    if (header->version > GBX_BAKE_VERSION) return GBX_BAKE_NEWER;
    gbx_bake_header expected = header_for((const guint8 *)(header + 1), size - sizeof *header);
    if (memcmp(header, &expected, sizeof expected) != 0) return GBX_BAKE_DAMAGED;

    g_autoptr(GBytes) body = g_bytes_new_from_bytes(file, sizeof *header, size - sizeof *header);
    g_autoptr(GVariant) list =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(GBX_BAKE_RECORDS), body, FALSE));
    GVariantIter each;
    g_variant_iter_init(&each, list);
    gbx_bake_record record;
    GVariant *splits, *light;
    while (g_variant_iter_loop(&each, "(&stt@ay@ay)", &record.identity, &record.shape,
                               &record.inputs, &splits, &light)) {
        g_autoptr(GBytes) split_bytes = g_variant_get_data_as_bytes(splits),
                          light_bytes = g_variant_get_data_as_bytes(light);
        record.splits = split_bytes;
        record.light = light_bytes;
        gbx_bake_records_add(records, &record);
    }
    return GBX_BAKE_READ;
}

bool gbx_bake_file_write(const char *path, gbx_bake_records *records, GError **error)
{
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(records), in_order);
    GVariantBuilder builder;
    g_variant_builder_init(&builder, G_VARIANT_TYPE(GBX_BAKE_RECORDS));
    for (const GList *each = sorted; each; each = each->next) {
        const gbx_bake_record *record = each->data;
        g_variant_builder_add(&builder, "(stt@ay@ay)", record->identity, record->shape,
                              record->inputs, gbx_bytes_to_variant(record->splits),
                              gbx_bytes_to_variant(record->light));
    }
    g_autoptr(GVariant) list = g_variant_ref_sink(g_variant_builder_end(&builder));
    gbx_bake_header header = header_for(g_variant_get_data(list), g_variant_get_size(list));
    GByteArray *bytes = g_byte_array_new();
    g_byte_array_append(bytes, (const guint8 *)&header, sizeof header);
    g_byte_array_append(bytes, g_variant_get_data(list), (guint)g_variant_get_size(list));
    g_autoptr(GBytes) file = g_byte_array_free_to_bytes(bytes),
                      existing = gbx_file_read(path, NULL);
    return (existing && g_bytes_equal(existing, file)) || gbx_file_write_bytes(path, file, error);
}
