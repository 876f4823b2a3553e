/* From a finished surface to a formats/mesh.h entry. */
#pragma once

#include "formats/mesh.h"
#include "tools/cook/surface/tiling.h"

/** A normal with a colour, packed as in the entry. */
typedef struct {
    guint32 normal, color, baked;
    guint32 bone; /* that turns the normal */
} gbx_shade;

/** A face as the console draws it, with its corners in the GPU's order. */
typedef struct {
    guint32 points[4], shades[4];
    guint8 u[4], v[4];
    guint8 count;
    guint8 flags; /* its batch's */
    guint8 texture;
    gint16 sort_bias;
    guint16 effect;
    guint16 longest_edge; /* in bounds steps; diagonals count */
    guint8 size_class;
    float area, texels; /* in square metres, and how many cover it */
} gbx_packed_face;

typedef struct {
    const gbx_surface *surface;
    GArray *faces, *shades, *effects;
} gbx_packed_mesh;

/** The longest edge that a chunk's 16-bit positions are sure to hold. */
enum { GBX_MAX_EDGE_STEPS = 1 << 15 };

/** Given the plans' cooked `textures`, it makes plain the faces that show one colour of theirs. */
gbx_packed_mesh gbx_pack_faces(const gbx_surface *surface, const gbx_source_model *model,
                               const gbx_texture_plans *plans, const GPtrArray *textures,
                               const double scale[3]);
void gbx_packed_mesh_clear(gbx_packed_mesh *mesh);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gbx_packed_mesh, gbx_packed_mesh_clear)

/** Equal for faces that can share a batch. */
static inline gint64 gbx_batch_key(const gbx_packed_face *face)
{
    const int varies = GBX_BATCH_COLORS_VARY | GBX_BATCH_SHADES_VARY;
    return (gint64)face->effect << 45 | (gint64)face->size_class << 40 |
           (gint64)(guint16)face->sort_bias << 24 | face->texture << 16 |
           (face->flags & ~varies) << 8 | (face->flags & varies);
}

/* Roughly what the console spends on each. */
enum {
    GBX_CHUNK_CYCLES = 600,
    GBX_VERTEX_CYCLES = 14,
    GBX_SHADE_CYCLES = 16,
    GBX_BATCH_CYCLES = 70
};

/** Words of the scratchpad. Both are worked on three at a time. */
static inline guint gbx_chunk_words(guint vertices, guint shades)
{
    return GBX_PROJECTED_VERTEX_WORDS * ((vertices + 2) / 3 * 3) + (shades + 2) / 3 * 3;
}

/** Sorts faces that lie near each other into chunks that share few vertices and batches, and adds
 *  their sizes to `sizes`. */
void gbx_grow_chunks(const gbx_surface *surface, gbx_packed_face *faces, guint count,
                     GArray *sizes);

/** Moves faces between chunks of those `sizes`, to make them cheaper with no regard for their
 *  bounds. */
void gbx_trade_faces(gbx_packed_face *faces, guint count, GArray *sizes);

/** Sorts the faces into chunks, and returns the number of faces in each. */
GArray *gbx_divide_into_chunks(gbx_packed_mesh *mesh);

/** For one chunk's faces, whose longest edges are known. */
void gbx_sort_into_batches(const gbx_surface *surface, gbx_packed_face *faces, guint count);

/** Of the batch that those sorted faces start with. */
guint gbx_batch_length(const gbx_packed_face *faces, guint count);

/** The entry's table of textures is left for the bank to fill in. */
GBytes *gbx_write_mesh(gbx_packed_mesh *mesh, const GArray *chunk_sizes, guint texture_count);

typedef struct {
    gint32 low[3], high[3];
} gbx_grid_box;

gbx_grid_box gbx_box_of_faces(const gbx_surface *surface, const gbx_packed_face *faces,
                              guint count);
