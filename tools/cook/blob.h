/* Builds cooked entries. The desktop is taken to be little-endian, like the console. */
#pragma once

#include <glib.h>
#include <string.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

/** Appends zeros until the size is a multiple of `multiple`. */
static inline void gbx_blob_pad(GByteArray *blob, guint multiple)
{
    while (blob->len % multiple) g_byte_array_append(blob, (const guint8 *)"", 1);
}

/** Appends data, or zeros if it is NULL, padded to whole words. Returns its offset. */
static inline guint32 gbx_blob_add(GByteArray *blob, const void *data, gsize size)
{
    guint32 offset = blob->len;
    g_byte_array_set_size(blob, offset + (guint)size);
    if (size && data) memcpy(blob->data + offset, data, size);
    if (size && !data) memset(blob->data + offset, 0, size);
    gbx_blob_pad(blob, 4);
    return offset;
}

static inline guint32 gbx_blob_add_array(GByteArray *blob, GArray *array)
{
    return gbx_blob_add(blob, array->data, (gsize)array->len * g_array_get_element_size(array));
}

static inline guint32 gbx_blob_add_string(GByteArray *blob, const char *text)
{
    return gbx_blob_add(blob, text, strlen(text) + 1);
}

/** Puts the header in the room that was left for it at the start, and hands the blob over. */
static inline GBytes *gbx_blob_finish(GByteArray *blob, const void *header, gsize size)
{
    memcpy(blob->data, header, size);
    return g_byte_array_free_to_bytes(blob);
}
