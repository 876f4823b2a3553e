/* Faces near the camera are halved until they draw well, and what then still crosses the near plane
 * is clipped. Splitting comes first so that new corners stay put on the model, and textures do not
 * swim as the camera moves.
 *
 * A new corner is rounded to its own pixel, off the edge that an unsplit neighbour draws. Where
 * that would leave a gap it is nudged outwards, so no face needs to know about its neighbours. */
#pragma once

#include "runtime/render/mesh/listed_faces.h"
#include "runtime/render/screen.h"

/** It overwrites the scratchpad. */
void gbx_split_faces(const gbx_chunk_job *job, const gbx_listed_face *faces,
                     const gbx_listed_face *end);

/** The same in steps, for one face at a time. The first returns where the job's colours
 *  are once it has overwritten the scratchpad. */
const uint32_t *gbx_start_splitting(const gbx_chunk_job *job);
void gbx_split_lone_face(const gbx_chunk_job *job, const gbx_face_source *source,
                         const uint32_t *face, bool is_new_source);

/* The rest is shared by its parts. */

/* Where a vertex is out of view. A polygon whose corners share one of these cannot be seen. */
#define GBX_OUT_LEFT 0x00008000U
#define GBX_OUT_ABOVE 0x80000000U
#define GBX_OUT_RIGHT (GBX_OUT_LEFT >> 1)
#define GBX_OUT_BELOW (GBX_OUT_ABOVE >> 1)
#define GBX_OUT_FAR 1U
#define GBX_OUT_NEAR 2U
/* It lies outside the guard volume, and so has no position on screen. */
#define GBX_UNPROJECTED 4U
/* It was projected finely, or is too near `far` for a lattice. */
#define GBX_FINE 8U
#define GBX_OUT_OF_VIEW (~(GBX_UNPROJECTED | GBX_FINE))

typedef struct {
    uint32_t grid_xy; /* on the mesh's grid; both halves are offset by 0x8000 */
    int32_t grid_z;
    uint32_t color;
    uint32_t uv; /* two halves with seven bits after the point */
    uint32_t xy;
    int32_t depth; /* in fine units: the object's, with GBX_FINE_BITS after the point */
    uint32_t outside;
} gbx_near_vertex;

/** A piece of a face. Corners run round it; a quad is drawn as a-b-d and b-c-d, and a triangle's
 * `d` is its `c`. */
typedef struct {
    const gbx_near_vertex *a, *b, *c, *d;
} gbx_piece;

/** What splitting needs to know about the faces at hand. */
typedef struct {
    uint32_t last_pixel;
    int32_t mirror;
    uint32_t *slots; /* moved by the batch's sort bias */
    int32_t slot_shift;
    uint32_t quad_command;
    gbx_texture_binding texture; /* its window is zero if it has none */
    uint32_t guard_first, guard_last;
    int32_t nearest_coarse, farthest_coarse; /* in the object's units */

    uint32_t style;
    int32_t slot_bias;
    bool decals;
    gbx_piece whole; /* the face being split */
    gbx_vec3 origin;
    int32_t screen_distance, slope_x, slope_y;
    int32_t near, far; /* in fine units, like the rest */
    int32_t shortest_split;
    int32_t tolerance;
} gbx_splitter;

#define GBX_SPLITTER ((gbx_splitter *)GBX_SCRATCHPAD)

/** A face's corners, in the GPU's order, lie after the splitter. */
#define GBX_NEAR_CORNERS ((gbx_near_vertex *)(GBX_SPLITTER + 1))

/** Projects those that are marked GBX_FINE. */
void gbx_project_the_rest(gbx_near_vertex *first, const gbx_near_vertex *end);

bool gbx_finish_projected_piece(const gbx_piece *piece);

/** Draws the piece whole or as a lattice, or drops it. False if it must be halved or clipped. */
GBX_INLINE bool gbx_finish_piece(const gbx_piece *piece)
{
    uint32_t a = piece->a->outside, b = piece->b->outside, c = piece->c->outside,
             d = piece->d->outside;
    if (a & b & c & d & GBX_OUT_OF_VIEW) return true;
    return !((a | b | c | d) & GBX_UNPROJECTED) && gbx_finish_projected_piece(piece);
}

/** For a face that gbx_finish_piece has refused. */
void gbx_halve_face(const gbx_piece *face);

/** In fine units. */
gbx_vec3 gbx_near_position(const gbx_near_vertex *vertex);

/** Fills in the rest of a vertex from its position, at more cost and precision than the face loops.
 */
void gbx_project_finely(gbx_near_vertex *vertex, int32_t x, int32_t y, int32_t z);

/** Draws what lies within the guard volume. `depth` sorts it. */
void gbx_clip_triangle(const gbx_near_vertex *a, const gbx_near_vertex *b, const gbx_near_vertex *c,
                       int32_t depth);

/** For projected corners that the GPU can span, if they face the camera. `depth` sorts it. */
void gbx_draw_piece(const gbx_piece *piece, int32_t depth);

/* The guard volume is the view widened to x and y of ±5/4 z, and deepened to 5/4 of `far`. All of
 * it projects within the GTE's and the GPU's coordinates. */
GBX_INLINE int32_t gbx_guard(int32_t z)
{
    return z + (z >> 2);
}

GBX_INLINE int32_t gbx_longest_part(gbx_vec3 vector)
{
    return gbx_max(gbx_abs(vector.x), gbx_max(gbx_abs(vector.y), gbx_abs(vector.z)));
}

/* Colours and UVs keep two low bits clear in each field, so that a quarter of the way between two
 * of them is exact. */
#define GBX_COLOR_FIELDS 0xFCFCFCU
#define GBX_UV_FIELDS 0x7FFC7FFCU
#define GBX_HALF_TEXELS 0x00400040U

GBX_INLINE uint32_t gbx_mean_fields(uint32_t a, uint32_t b, uint32_t fields)
{
    return (a + b) >> 1 & fields;
}

/** Rounds down, to a byte for each. */
GBX_INLINE uint32_t gbx_whole_texels(uint32_t uv)
{
    return (uv >> 7 & 0xFF) | (uv >> 15 & 0xFF00);
}

/** Moves a point on a polygon's edge outwards, by as few pixels as leave no gap at that edge. */
GBX_INLINE uint32_t gbx_cover_edge(uint32_t from, uint32_t to, uint32_t xy, int32_t mirror)
{
    int32_t gap = (gte_screen_area(from, to, xy) ^ mirror) - mirror;
    if (gap <= 0) return xy;
    int32_t dx = (gbx_screen_x(to - from) ^ mirror) - mirror,
            dy = ((gbx_screen_y(to) - gbx_screen_y(from)) ^ mirror) - mirror;
    /* With x offset, a step cannot carry into y. */
    xy ^= 0x8000;
    for (bool vertically = gbx_abs(dx) >= gbx_abs(dy); gap > 0; vertically = !vertically) {
        xy += (uint32_t)(vertically ? (dx >= 0 ? -0x10000 : 0x10000) : (dy >= 0 ? 1 : -1));
        gap -= gbx_abs(vertically ? dx : dy);
    }
    return xy ^ 0x8000;
}

GBX_INLINE uint32_t gbx_outside_screen(uint32_t xy, uint32_t last_pixel)
{
    return (xy & GBX_BOTH_SIGNS) | ((last_pixel - xy) & GBX_BOTH_SIGNS) >> 1;
}
