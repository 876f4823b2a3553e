#include "tools/cook/store/parcels.h"

#include "formats/bank.h"
#include "formats/store.h"
#include "tools/cook/blob.h"

/* Small enough to fill parcels well, and a whole number of DMA blocks. */
enum { MOST_UPLOAD_BYTES = 16 * 1024 };

GPtrArray *gbx_parcels_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref);
}

static guint32 in_whole_blocks(guint32 bytes)
{
    return (bytes + GBX_UPLOAD_BLOCK_BYTES - 1) / GBX_UPLOAD_BLOCK_BYTES * GBX_UPLOAD_BLOCK_BYTES;
}

static void add_upload(GPtrArray *parcels, gbx_upload upload, const void *data)
{
    const guint32 size = upload.size;
    upload.size = in_whole_blocks(size);
    GByteArray *parcel = parcels->len ? parcels->pdata[parcels->len - 1] : NULL;
    if (!parcel || parcel->len + sizeof upload + upload.size > GBX_PARCEL_BYTES)
        g_ptr_array_add(parcels, parcel = g_byte_array_new());
    gbx_blob_add(parcel, &upload, sizeof upload);
    const guint32 at = gbx_blob_add(parcel, NULL, upload.size);
    memcpy(parcel->data + at, data, size);
}

void gbx_parcel_pixels(GPtrArray *parcels, const gbx_texture_header *texture,
                       const gbx_scene_texture *place)
{
    const guint32 cells = (guint32)gbx_texture_cells(texture), row_bytes = 2 * cells;
    for (guint32 row = 0, rows; row < texture->height; row += rows) {
        rows = MIN(texture->height - row, MOST_UPLOAD_BYTES / row_bytes);
        const gbx_vram_rect area = {place->x, (uint16_t)(place->y + row), (uint16_t)cells,
                                    (uint16_t)rows};
        add_upload(parcels, (gbx_upload){area, 0, rows * row_bytes},
                   gbx_at(texture, texture->pixels_at + row * row_bytes));
    }
}

void gbx_parcel_samples(GPtrArray *parcels, guint32 address, const guint8 *blocks, guint32 size)
{
    for (guint32 done = 0; done < size; done += MOST_UPLOAD_BYTES)
        add_upload(parcels, (gbx_upload){{0}, address + done, MIN(size - done, MOST_UPLOAD_BYTES)},
                   blocks + done);
}

GBytes *gbx_texture_without_pixels(const gbx_texture_header *texture)
{
    gbx_texture_header header = *texture;
    const guint32 palette_bytes = 2U * texture->palette_size;
    GByteArray *blob = g_byte_array_new();
    gbx_blob_add(blob, NULL, sizeof header);
    header.pixels_at = 0;
    header.palette_at = gbx_blob_add(blob, NULL, in_whole_blocks(palette_bytes));
    memcpy(blob->data + header.palette_at, gbx_at(texture, texture->palette_at), palette_bytes);
    return gbx_blob_finish(blob, &header, sizeof header);
}
