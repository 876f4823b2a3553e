#include "runtime/render/blob_shadow.h"

#include <greybox/blend.h>

#include "runtime/collision/floors.h"
#include "runtime/core/system.h"
#include "runtime/psx/stopwatch.h"
#include "runtime/render/fog.h"
#include "runtime/render/frame.h"
#include "runtime/render/light/lighting.h"
#include "runtime/render/screen.h"
#include "runtime/render/view.h"
#include "runtime/world/components.h"

GBX_DEFINE(gbx_blob_shadow, .roots = GBX_ON_3D);

enum { SIDES = 8, DIAGONAL = 2896 /* the root of a half */ };

/* A point of the floor's plane, and a radius along it in x and in z. */
typedef struct {
    gbx_vec3 center, axes[2];
} disc;

typedef struct {
    uint32_t color, xy;
    gbx_fixed depth; /* zero if it cannot be drawn */
} corner;

static uint32_t blobs_in_view;

/* From the centre to each corner. */
static void find_spokes(const disc *shape, gbx_vec3 spokes[SIDES])
{
    const gbx_vec3 x = shape->axes[0], z = shape->axes[1];
    spokes[0] = x;
    spokes[1] = gbx_vec3_scale(gbx_vec3_add(z, x), DIAGONAL);
    spokes[2] = z;
    spokes[3] = gbx_vec3_scale(gbx_vec3_subtract(z, x), DIAGONAL);
    for (int side = 0; side < SIDES / 2; side++)
        spokes[SIDES / 2 + side] = gbx_vec3_subtract((gbx_vec3){0}, spokes[side]);
}

static gbx_vec3 along(const disc *shape, const gbx_vec3 *spoke, gbx_fixed share)
{
    return gbx_vec3_add(shape->center, share == GBX_ONE ? *spoke : gbx_vec3_scale(*spoke, share));
}

static disc lay_on(const gbx_floor *floor, gbx_vec3 position, gbx_fixed radius)
{
    /* On a steep slope it would otherwise stretch without limit. */
    radius = gbx_mul(radius, gbx_min(GBX_ONE, 2 * floor->normal.y));
    gbx_fixed rise = gbx_div(radius, floor->normal.y);
    return (disc){{position.x, floor->height, position.z},
                  {{radius, -gbx_mul(rise, floor->normal.x), 0},
                   {0, -gbx_mul(rise, floor->normal.z), radius}}};
}

/* For each side, the share of the radius that has floor under it. */
static void find_edges(const disc *shape, gbx_fixed shares[SIDES])
{
    enum { FINEST_SHARE = GBX_ONE / 16 };
    const gbx_fixed radius = shape->axes[0].x, slack = radius / 4 + GBX_FX(0.01);
    const gbx_vec3 reach = {radius, gbx_abs(shape->axes[0].y) + gbx_abs(shape->axes[1].y) + slack,
                            radius};
    gbx_floor_patch patch;
    gbx_floor_patch_gather(&patch, gbx_vec3_subtract(shape->center, reach),
                           gbx_vec3_add(shape->center, reach));
    gbx_vec3 spokes[SIDES];
    find_spokes(shape, spokes);
    for (int side = 0; side < SIDES; side++) {
        gbx_fixed share = 0;
        for (gbx_fixed step = GBX_ONE; step >= FINEST_SHARE && share < GBX_ONE; step /= 2) {
            gbx_vec3 point = along(shape, &spokes[side], share + step);
            point.y += slack;
            if (gbx_floor_patch_covers(&patch, &point, 2 * slack)) share += step;
        }
        shares[side] = share;
    }
}

static corner project(const gbx_view *view, gbx_vec3 at, gbx_fixed darkness)
{
    /* What lies farther beside the view than this, the GPU could not span. */
    enum { FARTHEST_PIXEL = 1000 };
    int32_t x = gbx_multiply_shift(at.x, view->x.focal_length, GBX_STRETCH_BITS + 2),
            y = gbx_multiply_shift(at.y, view->y.focal_length, GBX_STRETCH_BITS + 2);
    if (at.z < gbx_max(view->near, 4)) return (corner){0};
    x = x / (at.z >> 2) + gbx_screen_x(view->last_pixel) / 2;
    y = y / (at.z >> 2) + gbx_screen_y(view->last_pixel) / 2;
    if (gbx_abs(x) > FARTHEST_PIXEL || gbx_abs(y) > FARTHEST_PIXEL) return (corner){0};
    return (corner){(uint32_t)(darkness * UINT8_MAX >> GBX_FIXED_BITS) * 0x010101,
                    gbx_pack_xy(x, y), at.z};
}

/* Sorted like any face, a triangle is drawn before whatever stands on it. With nothing standing
 * there it can go by its nearest corner, and then no floor can be drawn over it. */
static void draw_triangle(const gbx_view *view, const corner *a, const corner *b, const corner *c,
                          bool airborne)
{
    if (!a->depth || !b->depth || !c->depth) return;
    gbx_fixed depth = airborne ? gbx_least(a->depth, b->depth, c->depth, c->depth)
                               : gbx_greatest(a->depth, b->depth, c->depth, c->depth);
    uint32_t *words =
        gbx_frame_packet(&gbx_frame.slots[gbx_max(gbx_slot_at(view, depth) - 1, 0)], 8);
    if (!words) return;
    words[0] = gbx_frame.draw_mode | gp0_blend(GBX_BLEND_SUBTRACT);
    words[1] = GP0(GP0_POLYGON | GP0_GOURAUD | GP0_BLENDED) | a->color;
    words[2] = a->xy;
    words[3] = b->color;
    words[4] = b->xy;
    words[5] = c->color;
    words[6] = c->xy;
    words[7] = gbx_frame.draw_mode;
    gbx_light_counters.blob_triangles++;
}

static void draw_disc(const gbx_view *view, const disc *shape, gbx_vec3 center, gbx_fixed darkness,
                      bool airborne)
{
    gbx_fixed shares[SIDES];
    find_edges(shape, shares);
    const disc seen = {center,
                       {gbx_basis_apply(&view->from_world, shape->axes[0]),
                        gbx_basis_apply(&view->from_world, shape->axes[1])}};
    gbx_vec3 spokes[SIDES];
    find_spokes(&seen, spokes);
    corner corners[SIDES], middle = project(view, center, darkness);
    for (int side = 0; side < SIDES; side++)
        corners[side] = project(view, along(&seen, &spokes[side], shares[side]),
                                gbx_mul(darkness, GBX_ONE - shares[side]));
    for (int side = 0; side < SIDES; side++)
        draw_triangle(view, &middle, &corners[side], &corners[(side + 1) % SIDES], airborne);
}

static void draw_one(const gbx_view *view, gbx_vec3 position, const gbx_blob_shadow *shadow)
{
    /* Feet may sink a little into what they stand on. */
    const gbx_fixed sunk = GBX_FX(0.125), radius = gbx_min(shadow->radius, GBX_FX(16)),
                    half_way = gbx_min(shadow->max_distance, GBX_FX(128)) / 2;
    const gbx_vec3 between = {position.x, position.y - half_way, position.z};
    gbx_floor floor;
    if (radius <= 0 || half_way <= 0 ||
        !gbx_sphere_in_view(view, gbx_to_view(view, between), half_way + 2 * radius) ||
        !gbx_floor_below((gbx_vec3){position.x, position.y + sunk, position.z}, 2 * half_way + sunk,
                         &floor))
        return;
    const disc shape = lay_on(&floor, position, radius);
    const gbx_vec3 center = gbx_to_view(view, shape.center);
    const gbx_fixed height = gbx_max(position.y - floor.height, 0);
    gbx_fixed darkness =
        gbx_mul(gbx_clamp(shadow->strength, 0, GBX_ONE), GBX_ONE - gbx_div(height, 2 * half_way));
    darkness = gbx_mul(darkness, GBX_ONE - gbx_fog_amount(center.z));
    bool seen_from_below =
        gbx_vec3_dot(floor.normal, gbx_vec3_subtract(view->position, shape.center)) <= 0;
    if (darkness <= 0 || seen_from_below || !gbx_sphere_in_view(view, center, radius)) return;
    if (blobs_in_view == GBX_MAX_BLOB_SHADOWS || gbx_frame.triangles_left < SIDES) {
        gbx_light_counters.blobs_dropped++;
        return;
    }
    blobs_in_view++;
    draw_disc(view, &shape, center, darkness, height > 2 * radius);
}

void gbx_draw_blob_shadow(gbx_vec3 position, const gbx_blob_shadow *shadow)
{
    const gbx_view *view = gbx_current_view();
    uint32_t started = gbx_stopwatch_start();
    if (view) draw_one(view, position, shadow);
    gbx_light_counters.cycles += gbx_stopwatch_read(started);
}

static void draw(void)
{
    blobs_in_view = 0;
    GBX_EACH (gbx_blob_shadow, shadow)
        if (shadow->enabled && gbx_component_is_active(shadow))
            gbx_draw_blob_shadow(gbx_component_owner(shadow)->world.position, shadow);
}

const gbx_system gbx_blob_system = {.name = "blob", .draw = draw, .in_each_view = true};
