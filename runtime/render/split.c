/* Halves polygons near the camera until they draw well. Splitting comes before clipping, so that
 * new corners stay on whole texels and textures do not swim as the camera moves. */
#include "runtime/psx/gte.h"
#include "runtime/render/near_vertex.h"
#include "runtime/render/split_rule.h"

typedef gbx_near_vertex vertex;

typedef enum {
    KEEP,   /* the face beyond it will not split it */
    EITHER, /* it is out of view, where a crack does not show */
    SPLIT,
} verdict;

#define SCRATCHPAD_END (GBX_SCRATCHPAD + GBX_SCRATCHPAD_WORDS)

/* Where vertices go on once the scratchpad is full. Its size also bounds the recursion. */
static vertex overflow[64];

GBX_INLINE int32_t longest_side(const vertex *a, const vertex *b)
{
    return gbx_max(gbx_abs(a->x - b->x), gbx_max(gbx_abs(a->y - b->y), gbx_abs(a->z - b->z)));
}

static verdict judge(const gbx_splitter *splitter, const vertex *a, const vertex *b)
{
    if (a->outside & b->outside & GBX_OUT_OF_VIEW) return EITHER;
    /* Clipping finishes the edges that still leave the guard volume when they are short. */
    if ((a->outside | b->outside) & GBX_UNPROJECTED) {
        int32_t length = longest_side(a, b);
        return length > 2 * splitter->near && 2 * length > gbx_max(a->z, b->z) ? SPLIT : KEEP;
    }
    int32_t width = gbx_abs(gbx_screen_x(a->xy) - gbx_screen_x(b->xy));
    int32_t height = gbx_abs(gbx_screen_y(a->xy) - gbx_screen_y(b->xy));
    if (width > GP0_MAX_SPAN_X || height > GP0_MAX_SPAN_Y) return SPLIT;
    int32_t depth_a = a->z >> GBX_FINE_BITS, depth_b = b->z >> GBX_FINE_BITS;
    if (!gbx_edge_warps(width + height, gbx_abs(depth_a - depth_b), depth_a + depth_b,
                        splitter->tolerance))
        return KEEP;
    return GBX_SPLIT_RANGE * longest_side(a, b) >
                   gbx_min(a->z, b->z) + (GBX_SPLIT_RANGE << GBX_FINE_BITS)
               ? SPLIT
               : KEEP;
}

/* Averages packed fields. `keep` clears the bits that halving would push into the next field. */
GBX_INLINE uint32_t average_fields(uint32_t a, uint32_t b, uint32_t keep)
{
    return (a & b) + ((a ^ b) >> 1 & keep);
}

static void make_middle(const gbx_splitter *splitter, vertex *middle, const vertex *a,
                        const vertex *b)
{
    middle->x = (a->x + b->x) >> 1;
    middle->y = (a->y + b->y) >> 1;
    middle->z = (a->z + b->z) >> 1;
    middle->color = average_fields(a->color, b->color, 0x7F7F7F);
    middle->uv = average_fields(a->uv, b->uv, 0x7FFF7FFF);
    gbx_project_near_vertex(splitter, middle);
}

GBX_INLINE uint32_t whole_texels(uint32_t uv)
{
    uv += 0x00800080;
    return (uv >> 8 & 0xFF) | (uv >> 16 & 0xFF00);
}

/* The GPU takes a quad's corners as a, b, d, c. */
static void draw(const gbx_splitter *splitter, const vertex *a, const vertex *b, const vertex *c,
                 const vertex *d)
{
    const vertex *third = d ? d : c;
    int32_t mirror = splitter->mirror;
    gte_start_screen_area(a->xy, b->xy, third->xy);
    int32_t depth = gbx_max(gbx_max(a->z, b->z), gbx_max(c->z, third->z));
    if ((GTE_GET(GTE_MAC0) ^ mirror) <= mirror &&
        (!d || (gte_other_screen_area(c->xy) ^ mirror) <= mirror))
        return;

    gbx_polygon polygon = {
        .xy = {a->xy, b->xy, third->xy, c->xy},
        .color = {a->color, b->color, third->color, c->color},
        .uv01 = whole_texels(a->uv) | whole_texels(b->uv) << 16,
        .uv23 = whole_texels(third->uv) | whole_texels(c->uv) << 16,
    };
    gbx_draw_polygon((uint32_t)gbx_min(depth >> splitter->slot_shift, GBX_DEPTH_SLOTS - 1),
                     splitter->style | (d ? GBX_BATCH_QUADS : 0), &splitter->texture, &polygon);
}

static __attribute__((noinline)) void clip_and_split(const gbx_splitter *splitter, const vertex *a,
                                                     const vertex *b, const vertex *c,
                                                     vertex *spare)
{
    if (a->outside & b->outside & c->outside & GBX_OUT_OF_VIEW) return;
    vertex corners[GBX_MAX_CLIPPED_CORNERS];
    corners[0] = *a, corners[1] = *b, corners[2] = *c;
    int count = gbx_clip_triangle(splitter, corners);
    for (int i = 2; i < count; i++)
        gbx_split_polygon(splitter, &corners[0], &corners[i - 1], &corners[i], NULL, spare);
}

static void finish(const gbx_splitter *splitter, const vertex *a, const vertex *b, const vertex *c,
                   const vertex *d, vertex *spare)
{
    if (!((a->outside | b->outside | c->outside | (d ? d->outside : 0)) & GBX_UNPROJECTED)) {
        draw(splitter, a, b, c, d);
    } else if (d) {
        clip_and_split(splitter, a, b, d, spare);
        clip_and_split(splitter, b, c, d, spare);
    } else {
        clip_and_split(splitter, a, b, c, spare);
    }
}

static bool too_large_for_gpu(const vertex *a, const vertex *b)
{
    return !((a->outside | b->outside) & GBX_UNPROJECTED) &&
           (gbx_abs(gbx_screen_x(a->xy) - gbx_screen_x(b->xy)) > GP0_MAX_SPAN_X ||
            gbx_abs(gbx_screen_y(a->xy) - gbx_screen_y(b->xy)) > GP0_MAX_SPAN_Y);
}

/* Once the reserve is spent, a polygon is split only if the GPU would otherwise skip it. */
static __attribute__((noinline)) bool must_split(const vertex *a, const vertex *b, const vertex *c,
                                                 const vertex *d)
{
    if (too_large_for_gpu(a, b) || too_large_for_gpu(b, c)) return true;
    if (!d) return too_large_for_gpu(c, a);
    return too_large_for_gpu(c, d) || too_large_for_gpu(d, a) || too_large_for_gpu(b, d);
}

/* Room for two new vertices, or NULL if the polygon must stay whole. */
GBX_INLINE vertex *reserve_split(const vertex *a, const vertex *b, const vertex *c, const vertex *d,
                                 vertex *spare)
{
    bool in_scratchpad = (uintptr_t)spare <= (uintptr_t)SCRATCHPAD_END;
    if (in_scratchpad && (uintptr_t)(spare + 2) > (uintptr_t)SCRATCHPAD_END) spare = overflow;
    bool has_room = in_scratchpad || spare + 2 <= overflow + sizeof overflow / sizeof *overflow;
    if (has_room && (gbx_frame.clip_reserve_left > 0 || must_split(a, b, c, d))) {
        gbx_frame.clip_reserve_left--;
        return spare;
    }
    gbx_mesh_counters.splits_refused++;
    return NULL;
}

#define TURN_TRIANGLE()                    \
    do {                                   \
        const vertex *first = a;           \
        verdict first_edge = ab;           \
        a = b, b = c, c = first;           \
        ab = bc, bc = ca, ca = first_edge; \
    } while (0)

GBX_INLINE void split_triangle(const gbx_splitter *splitter, const vertex *a, const vertex *b,
                               const vertex *c, vertex *spare)
{
    verdict ab = judge(splitter, a, b), bc = judge(splitter, b, c), ca = judge(splitter, c, a);
    vertex *middle = (ab | bc | ca) & SPLIT ? reserve_split(a, b, c, NULL, spare) : NULL;
    if (!middle) {
        finish(splitter, a, b, c, NULL, spare);
        return;
    }
    /* Until a-b is to be split, and c-a too if any two are. */
    while (ab != SPLIT || (bc == SPLIT && ca != SPLIT)) TURN_TRIANGLE();
    make_middle(splitter, middle, a, b);
    if (ca == SPLIT) {
        make_middle(splitter, middle + 1, c, a);
        gbx_split_polygon(splitter, a, middle, middle + 1, NULL, middle + 2);
        gbx_split_polygon(splitter, middle, b, c, middle + 1, middle + 2);
    } else {
        gbx_split_polygon(splitter, a, middle, c, NULL, middle + 1);
        gbx_split_polygon(splitter, middle, b, c, NULL, middle + 1);
    }
}

#define TURN_QUAD()                                 \
    do {                                            \
        const vertex *first = a;                    \
        verdict first_edge = ab;                    \
        a = b, b = c, c = d, d = first;             \
        ab = bc, bc = cd, cd = da, da = first_edge; \
    } while (0)

GBX_INLINE void split_quad(const gbx_splitter *splitter, const vertex *a, const vertex *b,
                           const vertex *c, const vertex *d, vertex *spare)
{
    verdict ab = judge(splitter, a, b), bc = judge(splitter, b, c), cd = judge(splitter, c, d),
            da = judge(splitter, d, a);
    bool splits_side = (ab | bc | cd | da) & SPLIT;
    vertex *middle =
        splits_side || judge(splitter, b, d) == SPLIT ? reserve_split(a, b, c, d, spare) : NULL;
    if (!middle) {
        finish(splitter, a, b, c, d, spare);
        return;
    }
    if (!splits_side) {
        /* Four triangles round the centre, drawn as two quads. */
        make_middle(splitter, middle, b, d);
        gbx_split_polygon(splitter, b, middle, d, a, middle + 1);
        gbx_split_polygon(splitter, d, middle, b, c, middle + 1);
        return;
    }
    /* Best is to cut between opposite sides, which leaves two quads. */
    bool across_ab = ab + cd > SPLIT, across_bc = bc + da > SPLIT;
    if (across_ab || across_bc) {
        if (!across_ab || (across_bc && longest_side(b, c) > longest_side(a, b))) TURN_QUAD();
        make_middle(splitter, middle, a, b);
        make_middle(splitter, middle + 1, c, d);
        gbx_split_polygon(splitter, a, middle, middle + 1, d, middle + 2);
        gbx_split_polygon(splitter, middle, b, c, middle + 1, middle + 2);
        return;
    }
    while (ab != SPLIT) TURN_QUAD();
    make_middle(splitter, middle, a, b);
    gbx_split_polygon(splitter, a, middle, d, NULL, middle + 1);
    gbx_split_polygon(splitter, b, c, d, middle, middle + 1);
}

void gbx_split_polygon(const gbx_splitter *splitter, const vertex *a, const vertex *b,
                       const vertex *c, const vertex *d, vertex *spare)
{
    if (a->outside & b->outside & c->outside & (d ? d->outside : ~0U) & GBX_OUT_OF_VIEW) return;
    if (d)
        split_quad(splitter, a, b, c, d, spare);
    else
        split_triangle(splitter, a, b, c, spare);
}
