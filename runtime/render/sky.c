/* The sky is a cylinder round the camera, with a cone at each end. */
#include <greybox/draw.h>
#include <greybox/sky.h>

#include "runtime/core/system.h"
#include "runtime/psx/system.h"
#include "runtime/render/images.h"
#include "runtime/render/polygon.h"
#include "runtime/world/components.h"

GBX_DEFINE(gbx_sky, .roots = GBX_ON_3D);

/* The radius is GBX_BASIS_ONE, and heights stay below 5 of that, which suits GBX_POINT_BITS. */
enum { SIDES = 8, NEAR = GBX_BASIS_ONE / 16, MOST_HEIGHT = 5 * GBX_BASIS_ONE, FEWEST_COLUMNS = 16 };

#define SKY_COUNTERS(COUNTER)                                      \
    COUNTER(faces)                                                 \
    COUNTER(dropped) /* because the triangle budget had run out */ \
    COUNTER(cycles)

static struct {
    SKY_COUNTERS(GBX_COUNTER_MEMBER_)
} counters;

/* The sky's own axes, in view space. */
typedef struct {
    const gbx_view *view;
    gbx_vec3 left, up, ahead;
} dome;

/* Clockwise from straight ahead. */
static gbx_vec3 on_horizon(const dome *around, gbx_fixed degrees)
{
    gbx_sine_cosine turn = gbx_precise_sine_cosine(degrees);
    const gbx_vec3 ahead = around->ahead, left = around->left;
    return (gbx_vec3){(ahead.x * turn.cosine - left.x * turn.sine) >> GBX_SINE_BITS,
                      (ahead.y * turn.cosine - left.y * turn.sine) >> GBX_SINE_BITS,
                      (ahead.z * turn.cosine - left.z * turn.sine) >> GBX_SINE_BITS};
}

static int32_t height_at(gbx_fixed elevation)
{
    gbx_sine_cosine angle = gbx_precise_sine_cosine(gbx_clamp(elevation, GBX_FX(-70), GBX_FX(70)));
    return angle.sine * GBX_BASIS_ONE / angle.cosine;
}

static gbx_vec3 rise(const dome *around, int32_t height)
{
    return gbx_vec3_scale(around->up, gbx_min(height, MOST_HEIGHT) >> 2);
}

static void add_face(const gbx_paint *paint, const gbx_corner *a, const gbx_corner *b,
                     const gbx_corner *c, const gbx_corner *d)
{
    if (a->outside & b->outside & c->outside & d->outside) return;
    gbx_outcome outcome = gbx_draw_face(paint, (const gbx_corner *[]){a, b, c, d});
    counters.faces += outcome == GBX_DRAWN || outcome == GBX_DRAWN_CLIPPED;
    counters.dropped += outcome == GBX_NO_ROOM;
}

static void set_corner(gbx_corner *corner, const dome *around, gbx_vec3 point, gbx_color color)
{
    *corner = (gbx_corner){.color = gbx_color_word(color)};
    gbx_place_corner(corner, around->view, NEAR, point);
}

static void draw_gradient(const gbx_sky *sky, const dome *around)
{
    enum { BELOW, LEVEL, ABOVE, RINGS };
    gbx_corner rings[SIDES][RINGS], zenith, nadir;
    const gbx_vec3 step = rise(around, height_at(gbx_max(sky->spread, GBX_ONE)));
    set_corner(&zenith, around, rise(around, MOST_HEIGHT), sky->top);
    set_corner(&nadir, around, rise(around, -MOST_HEIGHT), sky->bottom);
    for (int side = 0; side < SIDES; side++) {
        gbx_vec3 level = on_horizon(around, side * GBX_FX(360) / SIDES);
        set_corner(&rings[side][BELOW], around, gbx_vec3_subtract(level, step), sky->bottom);
        set_corner(&rings[side][LEVEL], around, level, sky->horizon);
        set_corner(&rings[side][ABOVE], around, gbx_vec3_add(level, step), sky->top);
    }
    const gbx_paint paint = {
        .gouraud = true, .near = NEAR, .slot = &gbx_frame.slots[GBX_SLOT_BACKDROP]};
    for (int side = 0; side < SIDES; side++) {
        const gbx_corner *left = rings[side], *right = rings[(side + 1) % SIDES];
        add_face(&paint, &left[BELOW], &right[BELOW], &nadir, &nadir);
        add_face(&paint, &left[BELOW], &right[BELOW], &right[LEVEL], &left[LEVEL]);
        add_face(&paint, &left[LEVEL], &right[LEVEL], &right[ABOVE], &left[ABOVE]);
        add_face(&paint, &left[ABOVE], &right[ABOVE], &zenith, &zenith);
    }
}

/* One row of the image's tiles. */
typedef struct {
    const gbx_image_header *image;
    int32_t first_row, last_row;
    gbx_vec3 top, bottom; /* from the horizon */
} band;

static void set_edge(gbx_corner edge[2], const dome *around, const band *strip, gbx_fixed degrees)
{
    gbx_vec3 level = on_horizon(around, degrees);
    gbx_place_corner(&edge[0], around->view, NEAR, gbx_vec3_add(level, strip->top));
    gbx_place_corner(&edge[1], around->view, NEAR, gbx_vec3_add(level, strip->bottom));
}

static void paint_edge(gbx_corner edge[2], const band *strip, const gbx_paint *paint,
                       int32_t column, uint32_t tint)
{
    uint32_t u = paint->texture->uv_offset + (uint32_t)column, v = paint->texture->uv_offset >> 8;
    edge[0].uv = gbx_gpu_texel(u, v + (uint32_t)strip->first_row, 0);
    edge[1].uv = gbx_gpu_texel(u, v + (uint32_t)strip->last_row, 0);
    edge[0].color = edge[1].color = tint;
}

static void draw_band(const gbx_sky *sky, const dome *around, const band *strip, int32_t repeats)
{
    const int32_t width = strip->image->width, round = width * repeats;
    const uint32_t tint = gbx_texel_tint(gbx_color_word(sky->color));
    int32_t step = GBX_PAGE_TEXELS;
    while (step > 1 && step * FEWEST_COLUMNS > round) step /= 2;
    gbx_paint paint = {
        .blend = sky->blend, .near = NEAR, .slot = &gbx_frame.slots[GBX_SLOT_BACKDROP]};
    gbx_corner edges[2][2], *left = edges[0], *right = edges[1];
    set_edge(right, around, strip, 0);
    for (int32_t done = 0, column = 0; done < round;) {
        int32_t end = gbx_min(column + step, width);
        done += end - column;
        gbx_corner *spare = left;
        left = right, right = spare;
        set_edge(right, around, strip, done * (GBX_FX(360) / 16) / round * 16);
        if (!(left[0].outside & left[1].outside & right[0].outside & right[1].outside)) {
            bool ends_tile = end == width || end % GBX_PAGE_TEXELS == 0;
            paint.texture = gbx_tile_at(strip->image, (uint32_t)column, (uint32_t)strip->first_row);
            paint_edge(left, strip, &paint, column, tint);
            paint_edge(right, strip, &paint, end - ends_tile, tint);
            add_face(&paint, &left[0], &right[0], &right[1], &left[1]);
        }
        column = end == width ? 0 : end;
    }
}

static void draw_image(const gbx_sky *sky, const dome *around, const gbx_image_header *image)
{
    enum { CIRCUMFERENCE = (int32_t)(6.2832 * GBX_BASIS_ONE) };
    const int32_t repeats = gbx_clamp(sky->repeats, 1, 16), round = image->width * repeats;
    const int32_t base = height_at(sky->elevation), rows = image->height;
    for (int32_t row = 0; row < rows; row += GBX_PAGE_TEXELS) {
        int32_t end = gbx_min(row + GBX_PAGE_TEXELS, rows);
        const band strip = {image, row, end - 1,
                            rise(around, base + (rows - row) * CIRCUMFERENCE / round),
                            rise(around, base + (rows - end) * CIRCUMFERENCE / round)};
        draw_band(sky, around, &strip, repeats);
    }
}

/* What is added later is drawn first. */
static void draw(void)
{
    uint32_t started = gbx_cycles();
    const gbx_view *view = gbx_current_view();
    for (gbx_component_slot *slot = gbx_sky_type.pool->last; view && slot;
         slot = slot->previous_of_type) {
        const gbx_sky *sky = gbx_component_fields(slot);
        if (!sky->enabled || !gbx_component_is_active(sky)) continue;
        gbx_basis turned;
        gbx_transform_rotation(&turned, &slot->owner->world);
        gbx_basis_multiply(&turned, &view->from_world, &turned);
        const dome around = {view, gbx_basis_axis(&turned, 0), gbx_basis_axis(&turned, 1),
                             gbx_basis_axis(&turned, 2)};
        const gbx_image_header *image = gbx_image_of(sky->image);
        if (image) draw_image(sky, &around, image);
        if (sky->gradient) draw_gradient(sky, &around);
    }
    counters.cycles += gbx_cycles() - started;
}

/* It is drawn before meshes can use up the budget. */
const gbx_system gbx_sky_system = {
    .name = "sky",
    .stage = GBX_STAGE_RESOURCES,
    .draw = draw,
    .in_each_view = true,
    .counters = &counters,
    .counter_names = SKY_COUNTERS(GBX_COUNTER_NAME),
};
