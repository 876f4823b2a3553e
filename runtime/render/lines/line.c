#include "runtime/render/lines/line.h"

#include <greybox/draw.h>

#include "runtime/render/fog.h"
#include "runtime/render/frame.h"

#define HOT GBX_HOT("7_lines.1")

enum { SPAN_BITS = 14, PIXEL = 1 << GBX_SUBPIXEL_BITS };
_Static_assert(GBX_SPAN_ONE == 1 << SPAN_BITS, "spans are fractions of a line");

uint32_t gbx_brightened(uint32_t color, gbx_fixed factor)
{
    uint32_t result = 0;
    for (int shift = 0; shift < 24; shift += 8)
        result |= (uint32_t)gbx_clamp(gbx_mul((int32_t)(color >> shift & 0xFF), factor), 0, 255)
                  << shift;
    return result;
}

void gbx_pen_aim(gbx_pen *pen, uint32_t color, const gbx_line_point *points, uint32_t count,
                 const struct gbx_actor_slot *owner)
{
    pen->color = color;
    pen->on_top = pen->cuts_further = false;
    const gbx_cover **next = pen->covers;
    gbx_screen_box box = GBX_EMPTY_BOX;
    int32_t farthest = 0;
    for (uint32_t i = 0; i < count && gbx_covers_end != gbx_covers; i++) {
        box = gbx_box_union(box, gbx_box_of_point(&points[i]));
        farthest = gbx_max(farthest, points[i].at.z);
    }
    const uint32_t query = gbx_box_query(box);
    for (const gbx_cover *cover = gbx_covers; cover != gbx_covers_end; cover++)
        if (gbx_box_meets(query, cover->box) && cover->nearest < farthest && cover->owner != owner)
            *next++ = cover;
    *next = NULL;
}

/* How far along a line a height reaches zero, with `bits` after the point. The signs differ. */
GBX_INLINE int32_t crossing(int32_t from, int32_t to, int bits)
{
    uint32_t part = (uint32_t)gbx_abs(from), whole = part + (uint32_t)gbx_abs(to);
    int shift = gbx_max(bits - gbx_leading_zeros(whole), 0);
    return (int32_t)((part >> shift << bits) / (whole >> shift));
}

static HOT __attribute__((noinline)) gbx_line_point *
point_along(gbx_line_point *point, const gbx_line *line, int32_t fraction)
{
    const gbx_vec3 *from = &line->ends[0].at, *to = &line->ends[1].at;
    gbx_project_line_point(point,
                           from->x + gbx_multiply_shift(to->x - from->x, fraction, SPAN_BITS),
                           from->y + gbx_multiply_shift(to->y - from->y, fraction, SPAN_BITS),
                           from->z + gbx_multiply_shift(to->z - from->z, fraction, SPAN_BITS));
    return point;
}

/* Not negative inside. The near plane has room for rounding, as nothing before it is projected. */
static int32_t height_within(uint32_t side, gbx_vec3 at)
{
    const gbx_view *view = gbx_lines.view;
    if (side == GBX_BEYOND_NEAR) return at.z - gbx_lines.near - 4;
    if (side == GBX_BEYOND_FAR) return GBX_LINE_FAR - at.z;
    bool across = side & (GBX_BEYOND_LEFT | GBX_BEYOND_RIGHT);
    int32_t reach = 2 * gbx_multiply_high(at.z, across ? view->x.edge_slope : view->y.edge_slope),
            place = across ? at.x : at.y;
    return side & (GBX_BEYOND_LEFT | GBX_BEYOND_TOP) ? reach + place : reach - place;
}

/* A span's fraction is too coarse for a line that reaches from behind the eye to `far`. */
static void pull_inside(gbx_vec3 *outer, gbx_vec3 inner, int32_t outer_height, int32_t inner_height)
{
    enum { BITS = 30 };
    uint32_t whole = (uint32_t)inner_height - (uint32_t)outer_height;
    int32_t fraction = (int32_t)(((uint64_t)(uint32_t)inner_height << BITS) / whole);
    *outer = (gbx_vec3){inner.x + gbx_multiply_shift(outer->x - inner.x, fraction, BITS),
                        inner.y + gbx_multiply_shift(outer->y - inner.y, fraction, BITS),
                        inner.z + gbx_multiply_shift(outer->z - inner.z, fraction, BITS)};
}

static __attribute__((noinline)) bool clip_to_view(gbx_line_point ends[2])
{
    uint32_t sides = ends[0].outside | ends[1].outside;
    for (uint32_t side = GBX_BEYOND_NEAR; side < GBX_LINE_UNPROJECTED; side *= 2) {
        if (!(sides & side)) continue;
        int32_t first = height_within(side, ends[0].at), second = height_within(side, ends[1].at);
        if (first < 0 && second < 0) return false;
        if (first < 0) pull_inside(&ends[0].at, ends[1].at, first, second);
        if (second < 0) pull_inside(&ends[1].at, ends[0].at, second, first);
    }
    for (int i = 0; i < 2; i++)
        if (ends[i].outside || sides & GBX_LINE_UNPROJECTED)
            gbx_set_line_point(&ends[i], ends[i].at);
    return !((ends[0].outside | ends[1].outside) & GBX_LINE_UNPROJECTED);
}

/* With its ends as rows of the GTE's matrix, one command finds both heights above a plane. */
GBX_INLINE void load_ends(gbx_line *line)
{
    const gbx_vec3 a = gbx_within_15_bits(line->ends[0].at, &line->shifts[0]),
                   b = gbx_within_15_bits(line->ends[1].at, &line->shifts[1]);
    GTE_CONTROL(GTE_ROTATION, gbx_pack_xy(a.x, a.y));
    GTE_CONTROL(GTE_ROTATION + 1, gbx_pack_xy(a.z, b.x));
    GTE_CONTROL(GTE_ROTATION + 2, gbx_pack_xy(b.y, b.z));
}

HOT bool gbx_line_begin(gbx_line *line, const gbx_pen *pen, const gbx_line_point *from,
                        const gbx_line_point *to)
{
    if (from->outside & to->outside & ~(uint32_t)GBX_LINE_UNPROJECTED) return false;
    gbx_line_point *ends = line->ends;
    ends[0] = *from;
    ends[1] = *to;
    if (ends[0].outside | ends[1].outside && !clip_to_view(ends)) return false;
    line->nearest = gbx_min(ends[0].at.z, ends[1].at.z);
    line->farthest = gbx_max(ends[0].at.z, ends[1].at.z);
    line->was_cut = false;
    line->span_count = 1;
    line->spans[0].from = 0;
    line->spans[0].to = GBX_SPAN_ONE;
    if (!pen->covers[0] && !pen->cuts_further) return true;
    load_ends(line);
    const uint32_t query =
        gbx_box_query(gbx_box_union(gbx_box_of_point(&ends[0]), gbx_box_of_point(&ends[1])));
    for (const gbx_cover *const *cover = pen->covers; *cover && line->span_count; cover++)
        if (gbx_box_meets(query, (*cover)->box)) gbx_line_cut(line, *cover);
    return line->span_count > 0;
}

/* A line in too many pieces loses the last. */
static HOT void hide(gbx_line *line, int32_t from, int32_t to)
{
    gbx_vector_counters.lines_cut += !line->was_cut;
    line->was_cut = true;
    for (uint32_t i = line->span_count; i-- > 0;) {
        __auto_type span = &line->spans[i];
        if (span->to <= from || span->from >= to) continue;
        if (span->from < from && span->to > to && line->span_count < GBX_MOST_SPANS) {
            line->spans[line->span_count] = *span;
            line->spans[line->span_count++].from = to;
        }
        if (span->from < from)
            span->to = from;
        else if (span->to > to)
            span->from = to;
        else
            *span = line->spans[--line->span_count];
    }
}

HOT void gbx_line_cut(gbx_line *line, const gbx_cover *cover)
{
    if (cover->nearest >= line->farthest) return;
    enum { SPARE_BITS = GBX_PLANE_BITS - GBX_FIXED_BITS };
    const int first_shift = line->shifts[0], second_shift = line->shifts[1];
    const gbx_cut_plane *end = cover->farthest < line->nearest ? cover->faces : cover->end;
    int32_t from = 0, to = GBX_SPAN_ONE;
    for (const gbx_cut_plane *plane = cover->planes; plane != end; plane++) {
        gte_set_vector(plane->xy, (uint32_t)plane->z);
        GTE_RUN(GTE_ROTATE);
        const int32_t offset = plane->offset;
        const gbx_vec3 products = gte_result();
        int32_t first = (products.x * (1 << first_shift) >> SPARE_BITS) - offset,
                second = (products.y * (1 << second_shift) >> SPARE_BITS) - offset;
        if ((first | second) >= 0) continue;
        if ((first & second) < 0) return;
        int32_t at = crossing(first, second, SPAN_BITS);
        if (first < 0)
            from = gbx_max(from, at);
        else
            to = gbx_min(to, at);
        if (from >= to) return;
    }
    hide(line, from, to);
}

GBX_INLINE uint32_t pixel_of(uint32_t xy)
{
    return gbx_pack_xy(((int16_t)xy + PIXEL / 2) >> GBX_SUBPIXEL_BITS,
                       (((int32_t)xy >> 16) + PIXEL / 2) >> GBX_SUBPIXEL_BITS);
}

/* Where two covers meet, rounding can leave a speck between them. */
GBX_INLINE bool is_speck(uint32_t a, uint32_t b)
{
    return gbx_abs((int16_t)(a - b)) < PIXEL &&
           gbx_abs(((int32_t)a >> 16) - ((int32_t)b >> 16)) < PIXEL;
}

static __attribute__((noinline)) uint32_t in_fog(uint32_t color, int32_t depth)
{
    gbx_fixed metres =
        gbx_multiply_shift(depth, gbx_lines.view->far, GBX_FAR_DEPTH_BITS + GBX_LINE_BITS);
    return gbx_fogged_color(color, gbx_fog_amount(metres), GBX_BLEND_OPAQUE);
}

HOT __attribute__((noinline)) void gbx_add_line(uint32_t color, uint32_t from_xy, uint32_t to_xy,
                                                int32_t depth)
{
    enum { SLOT_BITS = GBX_LINE_BITS + 4 };
    if (gbx_frame_fog.steps) color = in_fog(color, depth);
    int32_t slot = gbx_clamp((depth >> SLOT_BITS) - 1, 0, GBX_DEPTH_SLOTS - 1);
    uint32_t *words = gbx_frame_packet(&gbx_frame.slots[slot], 3);
    if (!words) {
        gbx_vector_counters.lines_dropped++;
        return;
    }
    words[0] = GP0(GBX_GPU_LINE) | color;
    words[1] = pixel_of(from_xy);
    words[2] = pixel_of(to_xy);
    gbx_vector_counters.lines_drawn++;
}

HOT void gbx_line_end(gbx_line *line, const gbx_pen *pen)
{
    for (uint32_t i = 0; i < line->span_count; i++) {
        gbx_line_point cuts[2];
        const gbx_line_point *from = &line->ends[0], *to = &line->ends[1];
        if (line->was_cut) {
            if (line->spans[i].from > 0) from = point_along(&cuts[0], line, line->spans[i].from);
            if (line->spans[i].to < GBX_SPAN_ONE)
                to = point_along(&cuts[1], line, line->spans[i].to);
            if ((from->outside | to->outside) & GBX_LINE_UNPROJECTED || is_speck(from->xy, to->xy))
                continue;
        }
        gbx_add_line(pen->color, from->xy, to->xy,
                     pen->on_top ? gbx_min(from->at.z, to->at.z) : gbx_max(from->at.z, to->at.z));
    }
}
