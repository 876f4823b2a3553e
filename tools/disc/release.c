#include "tools/disc/release.h"

#include "tools/base/files.h"
#include "tools/disc/sector.h"

/* A licence file's sectors start at their subheaders. */
enum {
    LICENSE_SECTORS = 12,
    LICENSE_SECTOR_BYTES = 2336,
    LICENSE_BYTES = LICENSE_SECTORS * LICENSE_SECTOR_BYTES,
    SUBHEADER_BYTES = 8,
    RAW_DATA_OFFSET = 24,
};

GBytes *gbx_license_read(const char *path, GError **error)
{
    g_autoptr(GBytes) file = gbx_file_read(path, error);
    if (!file || g_bytes_get_size(file) == LICENSE_BYTES) return g_steal_pointer(&file);
    gbx_set_error(error, "a licence file has %d bytes, and this has %zu", LICENSE_BYTES,
                  g_bytes_get_size(file));
    return NULL;
}

GBytes *gbx_disc_add_license(GBytes *disc, GBytes *license)
{
    gsize size;
    guint8 *image = g_bytes_unref_to_data(disc, &size);
    const guint8 *sectors = g_bytes_get_data(license, NULL);
    for (gsize i = 0; i < LICENSE_SECTORS; i++)
        gbx_encode_data_sector(image + i * GBX_RAW_SECTOR_BYTES, (uint32_t)i, GBX_SUBMODE_DATA,
                               sectors + i * LICENSE_SECTOR_BYTES + SUBHEADER_BYTES);
    return g_bytes_new_take(image, size);
}

GBytes *gbx_disc_to_iso(GBytes *disc)
{
    gsize size;
    const guint8 *image = g_bytes_get_data(disc, &size);
    GByteArray *iso = g_byte_array_new();
    for (gsize at = 0; at < size; at += GBX_RAW_SECTOR_BYTES)
        g_byte_array_append(iso, image + at + RAW_DATA_OFFSET, GBX_ISO_SECTOR_BYTES);
    return g_byte_array_free_to_bytes(iso);
}
