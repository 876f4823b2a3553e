/* The splitter's harder choices: pieces that leave the guard volume, or that warp a great deal. */
#include "runtime/render/near/splitter.h"

#define HOT GBX_HOT("5_split.2")
#define RARE __attribute__((noinline, cold))

typedef gbx_near_vertex vertex;

gbx_cut gbx_deep_cuts[DEEP_CUTS];

GBX_INLINE bool is_short(const vertex *from, const vertex *to)
{
    const int32_t most = GBX_SPLITTER->shortest_side;
    return gbx_abs(to->at.z - from->at.z) <= most && gbx_abs(to->at.x - from->at.x) <= most &&
           gbx_abs(to->at.y - from->at.y) <= most;
}

/* An edge with an end that has no position is cut alike by the face beyond it, unless it is so
 * short that that face is clipped instead. Then a sliver, clipped the same way, fills any gap. */
HOT void gbx_seal_edge(const vertex *from, const vertex *middle, const vertex *to)
{
    if (from->flags & to->flags & GBX_HAS_POSITION || is_short(from, to))
        gbx_clip_triangle(from, to, middle, gbx_max(from->at.z, to->at.z));
}

static bool has_only_short_sides(const gbx_piece *piece)
{
    const vertex *const *corners = &piece->a;
    for (int i = 0; i < 4; i++)
        if (!is_short(corners[i], corners[(i + 1) % 4])) return false;
    return true;
}

GBX_INLINE bool is_refused(const gbx_cut *cut, int kind)
{
    return GBX_SPLITTER->clip_reserve_left < kind || cut == &gbx_deep_cuts[DEEP_CUTS - 1];
}

static RARE int cut_or_clip(const gbx_cut *cut, int kind)
{
    const gbx_piece *piece = &cut->piece;
    if (!has_only_short_sides(piece)) {
        if (!is_refused(cut, kind)) return kind;
        gbx_mesh_counters.splits_refused++;
    }
    const int32_t depth =
        gbx_greatest(piece->a->at.z, piece->b->at.z, piece->c->at.z, piece->d->at.z);
    gbx_clip_triangle(piece->a, piece->b, piece->d, depth);
    if (piece->c != piece->d) gbx_clip_triangle(piece->b, piece->c, piece->d, depth);
    return GBX_NO_CUT;
}

static int32_t size_of(gbx_vec3 vector)
{
    return gbx_abs(vector.x) + gbx_abs(vector.y) + gbx_abs(vector.z);
}

GBX_INLINE gbx_vec3 shrunk(gbx_vec3 vector, int bits)
{
    return (gbx_vec3){vector.x >> bits, vector.y >> bits, vector.z >> bits};
}

/* It wraps. */
GBX_INLINE int32_t determinant(int32_t a, int32_t b, int32_t c, int32_t d)
{
    return (int32_t)((uint32_t)a * (uint32_t)d - (uint32_t)b * (uint32_t)c);
}

GBX_INLINE gbx_vec3 cross(gbx_vec3 u, gbx_vec3 v)
{
    return (gbx_vec3){determinant(u.y, u.z, v.y, v.z), determinant(u.z, u.x, v.z, v.x),
                      determinant(u.x, u.y, v.x, v.y)};
}

/* Whether the camera is well behind a triangle's plane, for corners with no place on screen. */
static RARE bool faces_away(const vertex *a, const vertex *b, const vertex *c)
{
    gbx_vec3 corner = a->at, u = gbx_vec3_subtract(b->at, corner),
             v = gbx_vec3_subtract(c->at, corner);
    const int32_t extent = size_of(u) + size_of(v) + size_of(corner);
    const int excess = gbx_max(0, 32 - 15 - gte_leading_zeros(extent | 1));
    u = shrunk(u, excess), v = shrunk(v, excess), corner = shrunk(corner, excess);
    const gbx_vec3 normal = cross(u, v);
    const int64_t volume =
        (int64_t)normal.x * corner.x + (int64_t)normal.y * corner.y + (int64_t)normal.z * corner.z;
    /* The first term leaves out faces seen nearly edge-on; the second bounds what shrinking did. */
    const int64_t margin = (int64_t)size_of(normal) * (extent >> excess >> 8) +
                           (int64_t)(size_of(u) + size_of(v)) * (extent >> excess) * 2;
    return volume < -margin;
}

static HOT __attribute__((noinline)) int choose_by_sides(gbx_cut *cut)
{
    gbx_piece *piece = &cut->piece;
    const gbx_vec3 first = gbx_vec3_subtract(piece->c->at, piece->a->at),
                   second = gbx_vec3_subtract(piece->d->at, piece->b->at);
    /* Of a-b and d-c together, and of the other two sides. */
    const int32_t across = gbx_largest_part(gbx_vec3_subtract(first, second)),
                  along = gbx_largest_part(gbx_vec3_add(first, second));
    int kind = GBX_HALVE_QUAD;
    if (piece->c == piece->d)
        kind = GBX_CUT_TRIANGLE;
    else if (along > 2 * across)
        *piece = (gbx_piece){piece->b, piece->c, piece->d, piece->a};
    else if (across <= 2 * along)
        kind = GBX_QUARTER_QUAD;
    if (gbx_max(across, along) <= GBX_SPLITTER->shortest_side || is_refused(cut, kind))
        return cut_or_clip(cut, kind);
    return kind;
}

GBX_INLINE uint32_t triangles_in(const gbx_piece *piece)
{
    return piece->c == piece->d ? 1 : 2;
}

static RARE int drop_if_hidden(gbx_cut *cut)
{
    const gbx_piece *face = &cut->piece;
    if (!faces_away(face->a, face->b, face->d) ||
        (face->c != face->d && !faces_away(face->b, face->c, face->d)))
        return choose_by_sides(cut);
    gbx_mesh_counters.triangles_clipped -= triangles_in(face);
    gbx_mesh_counters.back_faces += triangles_in(face);
    return GBX_NO_CUT;
}

/* A quick guess, which overflow may spoil. A wrong one only costs time, as the pieces that have
 * positions are tested exactly. */
GBX_INLINE bool may_face_away(const gbx_piece *face)
{
    const gbx_vec3 a = face->a->at, normal = cross(shrunk(face->b->at, GBX_FINE_BITS),
                                                   shrunk(face->d->at, GBX_FINE_BITS));
    return (int64_t)a.x * normal.x + (int64_t)a.y * normal.y + (int64_t)a.z * normal.z < 0;
}

HOT int gbx_choose_cut(gbx_cut *cut)
{
    const gbx_piece *piece = &cut->piece;
    if (cut != GBX_SPLITTER->cuts ||
        piece->a->flags & piece->b->flags & piece->c->flags & piece->d->flags)
        return choose_by_sides(cut);
    gbx_mesh_counters.triangles_clipped += triangles_in(piece);
    return may_face_away(piece) ? drop_if_hidden(cut) : choose_by_sides(cut);
}
