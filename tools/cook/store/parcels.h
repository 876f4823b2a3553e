/* Pixels and samples, packed into the parcels of formats/store.h. */
#pragma once

#include <glib.h>

#include "formats/scene.h"
#include "formats/texture.h"

/** A list of GByteArray. */
GPtrArray *gbx_parcels_new(void);

void gbx_parcel_pixels(GPtrArray *parcels, const gbx_texture_header *texture,
                       const gbx_scene_texture *place);
void gbx_parcel_samples(GPtrArray *parcels, guint32 address, const guint8 *blocks, guint32 size);

/** What stays in RAM of a texture whose pixels are in a parcel. */
GBytes *gbx_texture_without_pixels(const gbx_texture_header *texture);
