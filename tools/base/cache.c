#include "tools/base/cache.h"

#include <glib/gstdio.h>
#include <stdatomic.h>
#include <string.h>

#include "tools/base/files.h"
#include "tools/base/installation.h"

/* An entry's file is its payload's hash, then the payload: its sources with their hashes, and the
 * value. */
#define PAYLOAD_TYPE "(a(ays)v)"
enum { HASH_LENGTH = 32 };

static _Atomic gint64 reading_since = G_MAXINT64;

void gbx_cache_start_reading(void)
{
    reading_since = g_get_real_time();
}

/* By the time that no program can set. One in the future is from another computer's clock. */
static bool changed_while_reading(const char *path)
{
    GStatBuf facts;
    if (g_stat(path, &facts) != 0) return false;
    const gint64 changed = facts.st_ctim.tv_sec * G_USEC_PER_SEC + facts.st_ctim.tv_nsec / 1000;
    return changed >= reading_since && changed <= g_get_real_time();
}

static char *entry_path(const char *folder, const char *key)
{
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA1, key, -1);
    return g_build_filename(folder, name, NULL);
}

static char *hash_of_file(const char *path)
{
    /* A model can name a device or a pipe, which would never end. */
    g_autoptr(GBytes) bytes = gbx_file_is_special(path) ? NULL : gbx_file_read(path, NULL);
    return bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, bytes) : g_strdup("missing");
}

/* Another build of Greybox finds another hash, and so takes the entry for a damaged one. */
static char *hash_of_payload(GBytes *payload)
{
    g_autoptr(GBytes) identity =
        g_bytes_new_static(gbx_installation_identity(), strlen(gbx_installation_identity()));
    return g_compute_hmac_for_bytes(G_CHECKSUM_MD5, identity, payload);
}

GVariant *gbx_cache_find(const char *folder, const char *key, const char *type)
{
    g_autofree char *path = entry_path(folder, key);
    g_autoptr(GBytes) file = gbx_file_read(path, NULL);
    if (!file || g_bytes_get_size(file) < HASH_LENGTH) return NULL;
    g_autoptr(GBytes) payload =
        g_bytes_new_from_bytes(file, HASH_LENGTH, g_bytes_get_size(file) - HASH_LENGTH);
    g_autofree char *hash = hash_of_payload(payload);
    if (memcmp(hash, g_bytes_get_data(file, NULL), HASH_LENGTH) != 0) return NULL;

    g_autoptr(GVariant) entry =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(PAYLOAD_TYPE), payload, FALSE));
    g_autoptr(GVariantIter) sources = NULL;
    g_autoptr(GVariant) value = NULL;
    g_variant_get(entry, PAYLOAD_TYPE, &sources, &value);
    const char *source, *stored_hash;
    while (g_variant_iter_next(sources, "(^&ay&s)", &source, &stored_hash)) {
        g_autofree char *current_hash = hash_of_file(source);
        if (!g_str_equal(current_hash, stored_hash)) return NULL;
    }
    return g_variant_is_of_type(value, G_VARIANT_TYPE(type)) ? g_steal_pointer(&value) : NULL;
}

void gbx_cache_store(const char *folder, const char *key, const char *const *sources,
                     GVariant *value)
{
    bool outdated = false;
    GVariantBuilder hashes;
    g_variant_builder_init(&hashes, G_VARIANT_TYPE("a(ays)"));
    for (; *sources; sources++) {
        g_autofree char *hash = hash_of_file(*sources);
        g_variant_builder_add(&hashes, "(^ays)", *sources, hash);
        outdated |= changed_while_reading(*sources);
    }
    g_autoptr(GVariant) entry = g_variant_ref_sink(g_variant_new(PAYLOAD_TYPE, &hashes, value));
    if (outdated) return;
    g_autoptr(GBytes) payload = g_variant_get_data_as_bytes(entry);
    g_autofree char *hash = hash_of_payload(payload);
    g_autoptr(GString) file = g_string_new(hash);
    g_string_append_len(file, g_bytes_get_data(payload, NULL), (gssize)g_bytes_get_size(payload));
    g_autofree char *path = entry_path(folder, key);
    gbx_file_write(path, file->str, file->len, NULL);
}

GVariant *gbx_bytes_to_variant(GBytes *bytes)
{
    return g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, TRUE);
}

GBytes *gbx_bytes_from_variant(GVariant *bytes)
{
    return g_bytes_new(g_variant_get_data(bytes), g_variant_get_size(bytes));
}
