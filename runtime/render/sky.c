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
enum { NEAR = GBX_BASIS_ONE / 16, MOST_HEIGHT = 5 * GBX_BASIS_ONE };
enum { SIDES = 12, FEWEST_COLUMNS = 16, STEEPEST = GBX_FX(70), TURN = GBX_FX(360) };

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
    /* Degrees within which all of the view lies. Headings are above zero. */
    gbx_fixed first_heading, last_heading, lowest, highest;
} dome;

static gbx_fixed tangent_of(const gbx_view_axis *axis)
{
    return axis->half_angle.sine * GBX_ONE / gbx_max(1, axis->half_angle.cosine);
}

/* Takes the view as a cone through its corners. */
static void find_visible_part(dome *around)
{
    const gbx_fixed slope =
        gbx_vec3_length((gbx_vec3){tangent_of(&around->view->x), tangent_of(&around->view->y), 0});
    const gbx_fixed rise = gbx_clamp(around->up.z / 4, -GBX_ONE, GBX_ONE),
                    level = (gbx_fixed)gbx_sqrt32((uint32_t)(GBX_ONE * GBX_ONE - rise * rise));
    const gbx_fixed cone = gbx_atan2(slope, GBX_ONE), pitch = gbx_atan2(rise, level);
    const gbx_fixed sine = gbx_sin(cone);
    gbx_fixed half = TURN / 2;
    if (sine < level)
        half = gbx_atan2(sine, (gbx_fixed)gbx_sqrt32((uint32_t)(level * level - sine * sine)));
    around->first_heading = gbx_atan2(-around->left.z, around->ahead.z) - half + TURN;
    around->last_heading = around->first_heading + 2 * half;
    around->lowest = pitch - cone;
    around->highest = pitch + cone;
}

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
    gbx_sine_cosine angle = gbx_precise_sine_cosine(gbx_clamp(elevation, -STEEPEST, STEEPEST));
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

/* The cylinder reaches just past the view if it can, as faces that end near it need no clipping. */
static void draw_gradient(const gbx_sky *sky, const dome *around)
{
    enum { RINGS = 5, SIDE = TURN / SIDES };
    const gbx_fixed spread = gbx_max(sky->spread, GBX_ONE);
    const gbx_fixed elevations[RINGS] = {gbx_min(around->lowest, -spread), -spread, 0, spread,
                                         gbx_max(around->highest, spread)};
    const gbx_color colors[RINGS] = {sky->bottom, sky->bottom, sky->horizon, sky->top, sky->top};
    gbx_vec3 rises[RINGS];
    for (int ring = 0; ring < RINGS; ring++)
        rises[ring] = rise(around, height_at(elevations[ring]));
    gbx_corner edges[2][RINGS], zenith, nadir;
    set_corner(&zenith, around, rise(around, MOST_HEIGHT), sky->top);
    set_corner(&nadir, around, rise(around, -MOST_HEIGHT), sky->bottom);

    const gbx_paint paint = {
        .gouraud = true, .near = NEAR, .slot = &gbx_frame.slots[GBX_SLOT_BACKDROP]};
    const int32_t first = around->first_heading / SIDE,
                  last = gbx_min(around->last_heading / SIDE + 1, first + SIDES);
    for (int32_t side = first; side <= last; side++) {
        gbx_corner *left = edges[~side & 1], *right = edges[side & 1];
        const gbx_vec3 level = on_horizon(around, side % SIDES * SIDE);
        for (int ring = 0; ring < RINGS; ring++)
            set_corner(&right[ring], around, gbx_vec3_add(level, rises[ring]), colors[ring]);
        if (side == first) continue;
        for (int ring = 0; ring + 1 < RINGS; ring++)
            if (elevations[ring] != elevations[ring + 1])
                add_face(&paint, &left[ring], &right[ring], &right[ring + 1], &left[ring + 1]);
        if (around->lowest < -STEEPEST) add_face(&paint, left, right, &nadir, &nadir);
        if (around->highest > STEEPEST)
            add_face(&paint, &left[RINGS - 1], &right[RINGS - 1], &zenith, &zenith);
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

static gbx_fixed heading_at(int32_t texels, int32_t round)
{
    return texels % round * (TURN / 16) / round * 16;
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
    /* In texels, from the start of a column. */
    int32_t done = gbx_multiply_shift(around->first_heading / 360, round, GBX_FIXED_BITS);
    int32_t column = done % width / step * step;
    done -= done % width - column;
    const int32_t last = gbx_min(
        done + round, gbx_multiply_shift(around->last_heading / 360, round, GBX_FIXED_BITS) + 2);
    set_edge(right, around, strip, heading_at(done, round));
    while (done < last) {
        int32_t end = gbx_min(column + step, width);
        done += end - column;
        gbx_corner *spare = left;
        left = right, right = spare;
        set_edge(right, around, strip, heading_at(done, round));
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
        dome around = {.view = view,
                       .left = gbx_basis_axis(&turned, 0),
                       .up = gbx_basis_axis(&turned, 1),
                       .ahead = gbx_basis_axis(&turned, 2)};
        find_visible_part(&around);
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
