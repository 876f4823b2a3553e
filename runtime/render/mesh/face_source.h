/* What a batch's packets are made from, whether they are prebuilt, made afresh or split. */
#pragma once

#include "runtime/render/mesh/packet.h"
#include "runtime/render/mesh/records.h"

/** A batch, with its chunk's colours as they are to be drawn. */
typedef struct {
    const uint32_t *faces;
    const uint32_t *colors;
    const gbx_texture_binding *texture;
    uint32_t face_count, style;
    int32_t slot_bias;
    bool decals;
    int32_t tolerance; /* half pixels by which the middle of an edge may be drawn from where it
                          belongs */
} gbx_face_source;

/** Sets the job's `colors` for its chunk, until the next call. Prebuilt packets hold an unlit
 * chunk's colours already, so these are found only when needed. */
void gbx_find_chunk_colors(gbx_object *object);

/** In slots. */
enum { GBX_MOST_BATCH_BIAS = 512 };

/** With the job's colours. */
void gbx_find_face_source(gbx_face_source *source, const gbx_object *object,
                          const gbx_mesh_batch *batch);

/** Fills in all but the positions. */
void gbx_read_face(gbx_face_corners *corners, const gbx_face_source *source, uint32_t face);

/* material_effects.c, for a batch that has an effect or whose object blends. */

uint32_t gbx_blend_of(const gbx_object *object, const gbx_mesh_batch *batch);

/** Changes the source's style, and `binding`, which becomes its own. */
void gbx_blend_source(gbx_face_source *source, gbx_texture_binding *binding, uint32_t blend);

/** The build links these only if a mesh or a script may need them. */
extern const struct gbx_effect_steps {
    /* Gives the source a binding that lasts until the next call. */
    void (*apply)(gbx_face_source *source, const gbx_object *object, const gbx_mesh_batch *batch);
    /* Brings the texels of the prebuilt packets of the job's chunk up to this frame. */
    void (*scroll)(gbx_batch_record *records, const gbx_object *object);
} * gbx_material_effects;
