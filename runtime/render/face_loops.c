#include "runtime/render/face_loops.h"

#include "runtime/psx/gte.h"
#include "runtime/psx/system.h"
#include "runtime/render/split_rule.h"

typedef enum { LINK_UNLIT, LINK_LIT, LIST } face_action;

typedef struct {
    const gbx_projected *a, *b, *c, *d; /* a triangle's `d` is its `c` */
} corners;

GBX_INLINE corners corners_of(uint32_t face, bool quads)
{
    const uint8_t *base = (const uint8_t *)GBX_PROJECTED;
    return (corners){(const void *)(base + gbx_corner_offset(face, 0)),
                     (const void *)(base + gbx_corner_offset(face, 1)),
                     (const void *)(base + gbx_corner_offset(face, 2)),
                     (const void *)(base + gbx_corner_offset(face, quads ? 3 : 2))};
}

GBX_INLINE int32_t least(int32_t a, int32_t b, int32_t c, int32_t d)
{
    return gbx_min(gbx_min(gbx_min(a, b), c), d);
}

GBX_INLINE int32_t greatest(int32_t a, int32_t b, int32_t c, int32_t d)
{
    return gbx_max(gbx_max(gbx_max(a, b), c), d);
}

/* Tests x and y at once, by their sign bits. */
GBX_INLINE bool off_screen(uint32_t a, uint32_t b, uint32_t c, uint32_t d, uint32_t last_pixel)
{
    uint32_t before = a & b & c & d;
    uint32_t after = (last_pixel - a) & (last_pixel - b) & (last_pixel - c) & (last_pixel - d);
    uint32_t signs = before | after;
    return (int32_t)(signs | signs << 16) < 0;
}

typedef enum { FACE_WHOLE, FACE_OUT_OF_VIEW, FACE_NEAR } near_verdict;

/* No edge can be longer or deeper than the face's bounds, so if they pass the split rule, all do.
 */
GBX_INLINE near_verdict judge_near_face(const gbx_face_job *job, corners v, int32_t nearest)
{
    int32_t farthest = greatest(v.a->depth, v.b->depth, v.c->depth, v.d->depth);
    int32_t screen_distance = job->object->view->screen_distance;
    if (farthest < job->object->near) return FACE_OUT_OF_VIEW;
    if (nearest <= screen_distance || nearest <= job->object->near) return FACE_NEAR;

    int32_t ax = gbx_screen_x(v.a->xy), bx = gbx_screen_x(v.b->xy), cx = gbx_screen_x(v.c->xy),
            dx = gbx_screen_x(v.d->xy);
    int32_t pixels = greatest(ax, bx, cx, dx) - least(ax, bx, cx, dx);
    int32_t ay = gbx_screen_y(v.a->xy), by = gbx_screen_y(v.b->xy), cy = gbx_screen_y(v.c->xy),
            dy = gbx_screen_y(v.d->xy);
    pixels += greatest(ay, by, cy, dy) - least(ay, by, cy, dy);
    /* A larger face might reach outside the guard band, where its neighbours are clipped. */
    if (pixels >= screen_distance / 2) return FACE_NEAR;
    return gbx_edge_warps(pixels, farthest - nearest, 2 * nearest, job->tolerance) ? FACE_NEAR
                                                                                   : FACE_WHOLE;
}

GBX_INLINE void write_lit_colors(uint8_t *color, uint32_t corner_size, uint32_t shades,
                                 const uint32_t *lit, uint32_t command, bool quads)
{
    *(uint32_t *)(void *)color = lit[shades & 0xFF] | command;
    if (!(command & GP0(GP0_GOURAUD))) return;
    *(uint32_t *)(void *)(color + corner_size) = lit[shades >> 8 & 0xFF];
    *(uint32_t *)(void *)(color + 2 * corner_size) = lit[shades >> 16 & 0xFF];
    if (quads) *(uint32_t *)(void *)(color + 3 * corner_size) = lit[shades >> 24];
}

/* What gbx_draw_faces' loop finds: a face's index, with its slot in the upper half. */
static uint32_t listed[GBX_CHUNK_MAX_FACES];

/* Every loop comes from this one. Its last three arguments are constants. */
GBX_INLINE uint32_t run_faces(gbx_face_job *job, bool quads, gbx_face_tests tests,
                              face_action action)
{
    const gbx_packet_layout layout = gbx_packet_layouts[job->style];
    const uint32_t length = gbx_packet_length(layout.size), command = GP0(layout.command);
    const uint32_t face_count = job->face_count, last_pixel = job->object->view->last_pixel;
    const int32_t mirror = job->object->mirror, slot_shift = job->object->slot_shift;
    const int32_t split_depth = job->split_depth;
    const uint32_t *const lit = job->colors;
    uint32_t *const slots = gbx_frame.slots;
    const uint32_t *face = job->faces, *const end = face + face_count;
    uint8_t *packet = job->packets;
    uint32_t drawn = 0, out_of_view = 0;

    /* The next face is loaded early, so that unpacking this one hides the wait for RAM. */
    for (uint32_t next = *face; face != end; packet += layout.size) {
        const uint32_t indices = next;
        next = *(const volatile uint32_t *)++face;
        const corners v = corners_of(indices, quads);
        const uint32_t a = v.a->xy, b = v.b->xy, c = v.c->xy, d = v.d->xy;

        if (tests >= GBX_TEST_EDGES && off_screen(a, b, c, d, last_pixel)) {
            out_of_view++;
            continue;
        }
        if (tests >= GBX_TEST_NEAR) {
            int32_t nearest = least(v.a->depth, v.b->depth, v.c->depth, v.d->depth);
            near_verdict verdict =
                nearest < split_depth ? judge_near_face(job, v, nearest) : FACE_WHOLE;
            if (verdict == FACE_NEAR) *job->next_near++ = face - 1;
            if (verdict == FACE_OUT_OF_VIEW) out_of_view++;
            if (verdict != FACE_WHOLE) continue;
        }

        /* A quad stays if either half faces the camera: dropping it would open a crack. */
        gte_start_screen_area(a, b, c);
        int32_t depth = greatest(v.a->depth, v.b->depth, v.c->depth, v.d->depth);
        __asm__ volatile("" : "+r"(depth)); /* found while the GTE works, not after the branch */
        if ((GTE_GET(GTE_MAC0) ^ mirror) <= mirror &&
            (!quads || (gte_other_screen_area(d) ^ mirror) <= mirror))
            continue;

        /* Sorted by its farthest corner, a floor is drawn before whatever stands on it. */
        uint32_t slot = (uint32_t)depth >> slot_shift;
        if (tests >= GBX_TEST_EDGES && slot >= GBX_DEPTH_SLOTS) {
            if (least(v.a->depth, v.b->depth, v.c->depth, v.d->depth) >> slot_shift >=
                GBX_DEPTH_SLOTS) {
                out_of_view++;
                continue;
            }
            slot = GBX_DEPTH_SLOTS - 1;
        }

        if (action == LIST) {
            listed[drawn++] = (uint32_t)(face - 1 - job->faces) | slot << 16;
            continue;
        }
        uint8_t *position = packet + layout.first_position;
        if (action == LINK_LIT)
            write_lit_colors(position - 4, layout.corner_size, face[face_count - 1], lit, command,
                             quads);
        gbx_link_packet(&slots[slot], (uint32_t *)(void *)packet, length);
        *(uint32_t *)(void *)position = a;
        *(uint32_t *)(void *)(position + layout.corner_size) = b;
        *(uint32_t *)(void *)(position + 2 * layout.corner_size) = c;
        if (quads) *(uint32_t *)(void *)(position + 3 * layout.corner_size) = d;
        drawn++;
    }
    job->out_of_view = out_of_view;
    return drawn;
}

#define DEFINE_LOOPS(name, tests, action)               \
    static uint32_t name##_triangles(gbx_face_job *job) \
    {                                                   \
        return run_faces(job, false, tests, action);    \
    }                                                   \
    static uint32_t name##_quads(gbx_face_job *job)     \
    {                                                   \
        return run_faces(job, true, tests, action);     \
    }

DEFINE_LOOPS(unlit_inside, GBX_TEST_NOTHING, LINK_UNLIT)
DEFINE_LOOPS(unlit_edge, GBX_TEST_EDGES, LINK_UNLIT)
DEFINE_LOOPS(unlit_near, GBX_TEST_NEAR, LINK_UNLIT)
DEFINE_LOOPS(lit_inside, GBX_TEST_NOTHING, LINK_LIT)
DEFINE_LOOPS(lit_edge, GBX_TEST_EDGES, LINK_LIT)
DEFINE_LOOPS(lit_near, GBX_TEST_NEAR, LINK_LIT)
DEFINE_LOOPS(list, GBX_TEST_NEAR, LIST)

uint32_t gbx_link_faces(gbx_face_job *job, gbx_face_tests tests)
{
    static uint32_t (*const loops[2][GBX_TEST_LEVELS][2])(gbx_face_job *) = {
        {{unlit_inside_triangles, unlit_inside_quads},
         {unlit_edge_triangles, unlit_edge_quads},
         {unlit_near_triangles, unlit_near_quads}},
        {{lit_inside_triangles, lit_inside_quads},
         {lit_edge_triangles, lit_edge_quads},
         {lit_near_triangles, lit_near_quads}},
    };
    return loops[job->object->lit][tests][job->style & GBX_BATCH_QUADS](job);
}

uint32_t gbx_draw_faces(gbx_face_job *job, const gbx_face_source *from)
{
    const gbx_face_source source = *from;
    const gbx_texture_binding texture = *source.texture;
    uint32_t count = source.style & GBX_BATCH_QUADS ? list_quads(job) : list_triangles(job);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t face = listed[i] & 0xFFFF;
        corners v = corners_of(source.faces[face], true);
        gbx_polygon polygon = {.xy = {v.a->xy, v.b->xy, v.c->xy, v.d->xy}};
        gbx_read_face(&polygon, &source, face);
        gbx_draw_polygon(listed[i] >> 16, source.style, &texture, &polygon);
    }
    return count;
}
