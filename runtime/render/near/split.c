/* Halves faces that no lattice can draw: those that leave the guard volume, or warp too much. */
#include "runtime/render/near/lattice.h"

typedef gbx_near_vertex vertex;

/* What one halving makes. The first levels fit the scratchpad. */
typedef struct {
    vertex middles[5];
    gbx_piece pieces[4];
} level;

#define FIRST_LEVEL ((level *)(GBX_NEAR_CORNERS + 4))
enum {
    FREE_BYTES = GBX_SCRATCHPAD_WORDS * sizeof(uint32_t) - sizeof(gbx_splitter) -
                 4 * sizeof(vertex) - LATTICE_BYTES,
    NEAR_LEVELS = FREE_BYTES / sizeof(level),
    DEEP_LEVELS = 18,
};
static level deep_levels[DEEP_LEVELS];

static GBX_HOT("5_split.6_halving")
    __attribute__((noinline)) void make_middle(vertex *middle, const vertex *a, const vertex *b)
{
    uint32_t a_xy = a->grid_xy, b_xy = b->grid_xy;
    int32_t z = a->grid_z + b->grid_z;
    uint32_t color = gbx_mean_fields(a->color, b->color, GBX_COLOR_FIELDS),
             uv = gbx_mean_fields(a->uv, b->uv, GBX_UV_FIELDS);
    middle->grid_xy = (a_xy & b_xy) + ((a_xy ^ b_xy) >> 1 & 0x7FFF7FFF);
    middle->grid_z = z >> 1;
    middle->color = color;
    middle->uv = uv;
}

/* In fine units. No edge spans more than 16 bits of the grid, and half of it fits the GTE. */
static GBX_HOT("5_split.7_halving") int32_t side_length(const vertex *from, const vertex *to)
{
    enum { SHIFT = GBX_FIXED_BITS - GBX_FINE_BITS - 1 };
    int32_t x = (int32_t)(to->grid_xy & 0xFFFF) - (int32_t)(from->grid_xy & 0xFFFF),
            y = (int32_t)(to->grid_xy >> 16) - (int32_t)(from->grid_xy >> 16);
    gbx_vec3 half =
        gte_rotate_exact(gbx_pack_xy(x >> 1, y >> 1), (uint32_t)((to->grid_z - from->grid_z) >> 1));
    return gbx_longest_part(half) >> SHIFT;
}

/* An edge that the GPU cannot draw is halved alike by the face beyond it, unless it is so short
 * that that face is clipped instead. Then a sliver, clipped the same way, fills any gap. */
static __attribute__((noinline)) void seal(const vertex *a, const vertex *middle, const vertex *b)
{
    if (side_length(a, b) <= 2 * GBX_SPLITTER->shortest_split ||
        !((a->outside | b->outside) & GBX_UNPROJECTED))
        gbx_clip_triangle(a, b, middle, gbx_max(a->depth, b->depth));
}

static GBX_HOT("5_split.6_halving")
    __attribute__((noinline)) void cover_edge(const vertex *a, vertex *middle, const vertex *b)
{
    if (a->outside & b->outside & GBX_OUT_OF_VIEW) return;
    if ((a->outside | b->outside | middle->outside) & GBX_UNPROJECTED) {
        seal(a, middle, b);
        return;
    }
    middle->xy = gbx_cover_edge(a->xy, b->xy, middle->xy, GBX_SPLITTER->mirror);
    middle->outside &=
        gbx_outside_screen(middle->xy, GBX_SPLITTER->last_pixel) | GBX_FINE | GBX_OUT_FAR;
}

/* Each of these makes a level's pieces, and returns how many. */

static int quarter_quad(level *made, const gbx_piece whole)
{
    vertex *ab = made->middles, *bc = ab + 1, *cd = ab + 2, *da = ab + 3, *center = ab + 4;
    make_middle(ab, whole.a, whole.b);
    make_middle(bc, whole.b, whole.c);
    make_middle(cd, whole.c, whole.d);
    make_middle(da, whole.d, whole.a);
    /* On the diagonal that is drawn, so the pieces are exactly the quad's two triangles. */
    make_middle(center, whole.b, whole.d);
    gbx_project_near_vertices(ab, ab + 5);
    made->pieces[0] = (gbx_piece){whole.a, ab, center, da};
    made->pieces[1] = (gbx_piece){ab, whole.b, bc, center};
    made->pieces[2] = (gbx_piece){center, bc, whole.c, cd};
    made->pieces[3] = (gbx_piece){da, center, cd, whole.d};
    cover_edge(whole.a, ab, whole.b);
    cover_edge(whole.b, bc, whole.c);
    cover_edge(whole.c, cd, whole.d);
    cover_edge(whole.d, da, whole.a);
    return 4;
}

/* Cuts a-b and c-d only. */
static __attribute__((noinline)) int halve_long_quad(level *made, const gbx_piece *whole)
{
    vertex *ab = made->middles, *cd = ab + 1;
    make_middle(ab, whole->a, whole->b);
    make_middle(cd, whole->c, whole->d);
    gbx_project_near_vertices(ab, ab + 2);
    made->pieces[0] = (gbx_piece){whole->a, ab, cd, whole->d};
    made->pieces[1] = (gbx_piece){ab, whole->b, whole->c, cd};
    cover_edge(whole->a, ab, whole->b);
    cover_edge(whole->c, cd, whole->d);
    return 2;
}

static __attribute__((noinline, cold)) int quarter_triangle(level *made, const gbx_piece *whole)
{
    vertex *ab = made->middles, *bc = ab + 1, *ca = ab + 2;
    make_middle(ab, whole->a, whole->b);
    make_middle(bc, whole->b, whole->c);
    make_middle(ca, whole->c, whole->a);
    gbx_project_near_vertices(ab, ab + 3);
    made->pieces[0] = (gbx_piece){ab, bc, ca, whole->a};
    made->pieces[1] = (gbx_piece){ab, whole->b, bc, bc};
    made->pieces[2] = (gbx_piece){ca, bc, whole->c, whole->c};
    cover_edge(whole->a, ab, whole->b);
    cover_edge(whole->b, bc, whole->c);
    cover_edge(whole->c, ca, whole->a);
    return 3;
}

static __attribute__((noinline)) void clip(const gbx_piece *piece)
{
    int32_t depth =
        gbx_greatest(piece->a->depth, piece->b->depth, piece->c->depth, piece->d->depth);
    gbx_clip_triangle(piece->a, piece->b, piece->d, depth);
    if (piece->c != piece->d) gbx_clip_triangle(piece->b, piece->c, piece->d, depth);
}

/* No side a-b or d-c is longer than `across`, in fine units along any axis, and no other side is
 * longer than `along`. */
static GBX_HOT("5_split.6_halving") void halve(const gbx_piece *piece, int32_t across,
                                               int32_t along, int levels_used)
{
    bool is_short = gbx_max(across, along) <= GBX_SPLITTER->shortest_split;
    if (is_short || gbx_frame.clip_reserve_left < 3 || levels_used == NEAR_LEVELS + DEEP_LEVELS) {
        gbx_mesh_counters.splits_refused += !is_short;
        clip(piece);
        return;
    }
    level *made = levels_used < NEAR_LEVELS ? FIRST_LEVEL + levels_used
                                            : &deep_levels[levels_used - NEAR_LEVELS];
    bool is_long = across > 2 * along;
    int count = piece->c == piece->d ? quarter_triangle(made, piece)
                : is_long            ? halve_long_quad(made, piece)
                                     : quarter_quad(made, *piece);
    gbx_frame.clip_reserve_left -= count - 1;
    for (piece = made->pieces; count > 0; count--, piece++)
        if (!gbx_finish_piece(piece))
            halve(piece, across / 2, is_long ? along : along / 2, levels_used + 1);
}

static int32_t size_of(gbx_vec3 vector)
{
    return gbx_abs(vector.x) + gbx_abs(vector.y) + gbx_abs(vector.z);
}

static gbx_vec3 shrunk(gbx_vec3 vector, int bits)
{
    return (gbx_vec3){vector.x >> bits, vector.y >> bits, vector.z >> bits};
}

/* Whether the camera is well behind a triangle's plane, for corners with no place on screen. */
static GBX_HOT("5_split.7_halving")
    __attribute__((noinline, cold)) bool faces_away(const vertex *a, const vertex *b,
                                                    const vertex *c)
{
    gbx_vec3 corner = gbx_near_position(a), u = gbx_vec3_subtract(gbx_near_position(b), corner),
             v = gbx_vec3_subtract(gbx_near_position(c), corner);
    int32_t extent = size_of(u) + size_of(v) + size_of(corner);
    int excess = gbx_max(0, 32 - 15 - gte_leading_zeros(extent | 1));
    u = shrunk(u, excess), v = shrunk(v, excess), corner = shrunk(corner, excess);
    gbx_vec3 normal = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
    int64_t volume =
        (int64_t)normal.x * corner.x + (int64_t)normal.y * corner.y + (int64_t)normal.z * corner.z;
    /* The first term leaves out faces seen nearly edge-on; the second bounds what shrinking did. */
    int64_t margin = (int64_t)size_of(normal) * (extent >> excess >> 8) +
                     (int64_t)(size_of(u) + size_of(v)) * (extent >> excess) * 2;
    return (GBX_SPLITTER->mirror ? -volume : volume) < -margin;
}

/* A cheap sign that it does not, where three corners in a row have places on screen. */
GBX_INLINE bool shows_its_front(const gbx_piece *quad)
{
    const vertex *const *corners = &quad->a;
    for (int i = 0; i < 4; i++) {
        const vertex *a = corners[i], *b = corners[(i + 1) % 4], *c = corners[(i + 2) % 4];
        if (!((a->outside | b->outside | c->outside) & GBX_UNPROJECTED))
            return gbx_faces_camera(a->xy, b->xy, c->xy, 0, false, GBX_SPLITTER->mirror);
    }
    return false;
}

GBX_HOT("5_split.7_halving") void gbx_halve_face(const gbx_piece *face)
{
    const vertex *a = face->a, *b = face->b, *c = face->c, *d = face->d;
    const bool quad = c != d;
    if ((a->outside | b->outside | c->outside | d->outside) & GBX_UNPROJECTED) {
        bool hidden =
            !shows_its_front(face) && faces_away(a, b, d) && (!quad || faces_away(b, c, d));
        *(hidden ? &gbx_mesh_counters.back_faces : &gbx_mesh_counters.triangles_clipped) +=
            quad ? 2 : 1;
        if (hidden) return;
    }
    int32_t across = gbx_max(side_length(a, b), side_length(c, d)),
            along = gbx_max(side_length(b, c), side_length(d, a));
    if (!quad) across = along = gbx_max(across, along);
    /* Only a-b and c-d are ever cut alone, so those must be a long quad's long sides. */
    if (along > 2 * across)
        halve(&(gbx_piece){b, c, d, a}, along, across, 0);
    else
        halve(face, across, along, 0);
}
