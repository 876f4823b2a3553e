/* Sprites in the world. Most go through the GTE as one quad; the rest are made into faces. */
#include <greybox/draw.h>

#include "runtime/psx/gte.h"
#include "runtime/psx/system.h"
#include "runtime/render/fog.h"
#include "runtime/render/light/lit_color.h"
#include "runtime/render/screen.h"
#include "runtime/render/sprites/sprite.h"

/* What all of a view's 3D sprites share. Directions are in view space, with GBX_BASIS_BITS. */
typedef struct {
    gbx_view view;
    gbx_vec3 world_up, level_right;
    /* For the GTE: from the world, and from a sprite that faces each way, to stretched view space,
     * in Q12. A very narrow view is stretched too far for that. */
    gbx_basis from_world, from_facing[2];
    bool suits_gte;
    uint32_t span_first, span_last; /* the GPU can span any quad within these */
    gbx_last_image image;
    gbx_sprite_look look;
} surroundings;

static void stretch(gbx_basis *result, const gbx_view *view, const gbx_basis *basis)
{
    const int32_t factors[] = {view->x.stretch, view->y.stretch, 1 << GBX_STRETCH_BITS};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            result->m[row][column] = (int16_t)gbx_round_shift(
                gbx_multiply_shift(basis->m[row][column], factors[row], GBX_STRETCH_BITS),
                GBX_BASIS_BITS - GBX_FIXED_BITS);
}

static __attribute__((noinline)) void look_around(surroundings *around, const gbx_view *view)
{
    gbx_vec3 up = gbx_basis_axis(&view->from_world, 1);
    /* Seen from straight above, any direction is level. */
    gbx_vec3 right = gbx_abs(up.x) + gbx_abs(up.y) < GBX_BASIS_ONE / 64
                         ? GBX_VEC3(1, 0, 0)
                         : gbx_vec3_normalize((gbx_vec3){-up.y, up.x, 0});
    right = (gbx_vec3){right.x * 4, right.y * 4, 0};
    const uint32_t middle =
                       gp0_point(gbx_frame.viewport.width / 2U, gbx_frame.viewport.height / 2U),
                   half_span = gp0_point(GP0_MAX_SPAN_X / 2 - 1, GP0_MAX_SPAN_Y / 2 - 1);
    *around = (surroundings){.view = *view,
                             .span_first = middle - half_span,
                             .span_last = middle + half_span,
                             .world_up = up,
                             .level_right = right,
                             .suits_gte = view->max_stretch < 7 << GBX_STRETCH_BITS};
    stretch(&around->from_world, view, &view->from_world);
    stretch(&around->from_facing[GBX_FACING_SPHERICAL], view,
            &(gbx_basis){.m = {{GBX_BASIS_ONE, 0, 0}, {0, -GBX_BASIS_ONE, 0}}});
    stretch(&around->from_facing[GBX_FACING_UPRIGHT], view,
            &(gbx_basis){.m = {{(int16_t)right.x, (int16_t)up.x, 0},
                               {(int16_t)right.y, (int16_t)up.y, 0},
                               {0, (int16_t)up.z, 0}}});
}

GBX_INLINE gbx_vec3 with_length(gbx_vec3 direction, gbx_fixed length)
{
    return (gbx_vec3){gbx_multiply_shift(direction.x, length, GBX_BASIS_BITS),
                      gbx_multiply_shift(direction.y, length, GBX_BASIS_BITS),
                      gbx_multiply_shift(direction.z, length, GBX_BASIS_BITS)};
}

static gbx_fixed stretched(const gbx_transform *transform, int axis, gbx_fixed length)
{
    return gbx_multiply_shift(length, gbx_vec3_length(gbx_basis_axis(&transform->basis, axis)),
                              GBX_BASIS_BITS);
}

static void orient(gbx_sprite_plane *plane, const surroundings *around, const gbx_sprite_look *look,
                   gbx_vec2 size)
{
    const gbx_transform *transform = &look->actor->world;
    if (look->sprite->facing == GBX_FACING_FIXED) {
        gbx_basis seen;
        gbx_basis_multiply(&seen, &around->view.from_world, &transform->basis);
        plane->right = with_length(gbx_basis_axis(&seen, 0), size.x);
        plane->up = with_length(gbx_basis_axis(&seen, 1), size.y);
        return;
    }
    if (transform->flags & GBX_TRANSFORM_STRETCHED)
        size = (gbx_vec2){stretched(transform, 0, size.x), stretched(transform, 1, size.y)};
    if (look->sprite->facing == GBX_FACING_UPRIGHT) {
        plane->right = with_length(around->level_right, size.x);
        plane->up = with_length(around->world_up, size.y);
    } else if (look->actor->rotation.z) {
        gbx_sine_cosine roll = gbx_precise_sine_cosine(look->actor->rotation.z);
        plane->right = with_length((gbx_vec3){roll.cosine / 2, -roll.sine / 2, 0}, size.x);
        plane->up = with_length((gbx_vec3){-roll.sine / 2, -roll.cosine / 2, 0}, size.y);
    } else {
        plane->right = (gbx_vec3){size.x, 0, 0};
        plane->up = (gbx_vec3){0, -size.y, 0};
    }
}

static __attribute__((noinline)) uint32_t color_in_air(const gbx_sprite_look *look, gbx_fixed depth)
{
    const gbx_sprite *sprite = look->sprite;
    uint32_t color = sprite->lit ? gbx_lit_color(sprite->color, look->actor->world.position)
                                 : gbx_color_word(sprite->color);
    gbx_fixed fog = gbx_fog_amount(depth);
    return fog ? gbx_fogged_color(color, fog, sprite->blend) : color;
}

static __attribute__((noinline)) gbx_outcome
draw_as_faces(const surroundings *around, const gbx_sprite_look *look, gbx_vec2 size)
{
    const gbx_view *view = &around->view;
    const gbx_sprite *sprite = look->sprite;
    gbx_sprite_plane plane;
    plane.origin = gbx_to_view(view, look->actor->world.position);
    gbx_fixed radius = gbx_mul(size.x, gbx_abs(sprite->pivot.x - GBX_ONE / 2) + GBX_ONE / 2) +
                       gbx_mul(size.y, gbx_abs(sprite->pivot.y - GBX_ONE / 2) + GBX_ONE / 2);
    if (plane.origin.z > view->far || !gbx_sphere_in_view(view, plane.origin, radius))
        return GBX_OUT_OF_SIGHT;
    orient(&plane, around, look, size);
    return gbx_draw_sprite_plane(
        view, look, &plane, color_in_air(look, plane.origin.z),
        &gbx_frame.slots[gbx_slot_at(view, plane.origin.z - sprite->sort_bias)]);
}

/* Its sides, in its own plane. */
typedef struct {
    gbx_fixed left, right, top, bottom;
} outline;

GBX_INLINE outline outline_of(const gbx_sprite *sprite, gbx_vec2 size)
{
    if (sprite->flip_x) size.x = -size.x;
    if (sprite->flip_y) size.y = -size.y;
    gbx_fixed left = -gbx_multiply_shift(sprite->pivot.x, size.x, GBX_FIXED_BITS),
              bottom = -gbx_multiply_shift(sprite->pivot.y, size.y, GBX_FIXED_BITS);
    return (outline){left, left + size.x, bottom + size.y, bottom};
}

/* Returns the GTE's complaints, if any corner is too near or too far out for it. */
GBX_INLINE uint32_t project_outline(uint32_t xy[4], outline sides, int shift, int32_t near)
{
    const uint32_t left = (uint32_t)(sides.left >> shift) & 0xFFFF,
                   right = (uint32_t)(sides.right >> shift) & 0xFFFF;
    const uint32_t top = (uint32_t)(sides.top >> shift) << 16,
                   bottom = (uint32_t)(sides.bottom >> shift) << 16;
    gte_set_vector(right | bottom, 0);
    GTE_RUN(GTE_PROJECT_ONE);
    uint32_t complaints = gte_overflows();
    xy[3] = (uint32_t)GTE_GET(GTE_SCREEN_XY2);
    GTE_SET(GTE_V0_XY, left | top);
    GTE_SET(GTE_V1_XY, right | top);
    GTE_SET(GTE_V1_Z, 0);
    GTE_SET(GTE_V2_XY, left | bottom);
    GTE_SET(GTE_V2_Z, 0);
    GTE_RUN(GTE_PROJECT_THREE);
    xy[0] = (uint32_t)GTE_GET(GTE_SCREEN_XY0);
    xy[1] = (uint32_t)GTE_GET(GTE_SCREEN_XY1);
    xy[2] = (uint32_t)GTE_GET(GTE_SCREEN_XY2);
    int32_t before_near = (GTE_GET(GTE_DEPTH0) - near) | (GTE_GET(GTE_DEPTH1) - near) |
                          (GTE_GET(GTE_DEPTH2) - near) | (GTE_GET(GTE_DEPTH3) - near);
    return complaints | gte_overflows() | (before_near < 0);
}

GBX_INLINE gbx_outcome add_quad(const gbx_sprite_look *look, const gbx_texture_binding *tile,
                                const uint32_t xy[4], uint32_t color, int32_t slot)
{
    if (gbx_frame.triangles_left < 2) return GBX_NO_ROOM;
    gbx_frame.triangles_left -= 2;
    const gbx_region region = look->region;
    const uint32_t blend = look->sprite->blend;
    const uint32_t first =
        (tile->uv_offset & 0xFFFF) + (uint8_t)region.x + ((uint32_t)(uint8_t)region.y << 8);
    const uint32_t across = (uint32_t)region.width - 1, down = ((uint32_t)region.height - 1) << 8;
    uint32_t *packet = gbx_frame.next_packet;
    packet[1] = GP0(GP0_POLYGON | GP0_QUAD | GP0_TEXTURED | (blend ? GP0_BLENDED : 0)) |
                gbx_texel_tint(color);
    packet[2] = xy[0];
    packet[3] = first | tile->palette;
    packet[4] = xy[1];
    packet[5] = (first + across) | tile->page | gp0_blend(blend) << 16;
    packet[6] = xy[2];
    packet[7] = first + down;
    packet[8] = xy[3];
    packet[9] = first + across + down;
    gbx_frame.next_packet = packet + 10;
    gbx_link_packet(&gbx_frame.slots[slot], packet, 9 << GP0_LENGTH_SHIFT);
    return GBX_DRAWN;
}

GBX_INLINE void load_facing(const surroundings *around, const gbx_sprite_look *look)
{
    gbx_basis fixed;
    const gbx_basis *matrix = &fixed;
    if (look->sprite->facing == GBX_FACING_FIXED)
        gbx_basis_multiply(&fixed, &around->from_world, &look->actor->world.basis);
    else
        matrix = &around->from_facing[look->sprite->facing & 1];
    GTE_SET_MATRIX(GTE_ROTATION, matrix->words);
}

GBX_INLINE bool faces_plainly(const gbx_sprite_look *look)
{
    return look->sprite->facing == GBX_FACING_FIXED ||
           !(look->actor->world.flags & GBX_TRANSFORM_STRETCHED || look->actor->rotation.z);
}

/* False if the GTE or the GPU cannot take it whole. Lengths are shifted down until they fit. */
GBX_INLINE bool draw_on_gte(const surroundings *around, const gbx_sprite_look *look, gbx_vec2 size,
                            gbx_outcome *outcome)
{
    const gbx_view *view = &around->view;
    const gbx_texture_binding *tile = gbx_only_tile(look, &around->image);
    if (!tile || !around->suits_gte || !faces_plainly(look)) return false;
    const gbx_vec3 away = gbx_vec3_subtract(look->actor->world.position, view->position);
    const outline sides = outline_of(look->sprite, size);
    const gbx_fixed radius =
        (gbx_abs(sides.left) | gbx_abs(sides.right)) + (gbx_abs(sides.top) | gbx_abs(sides.bottom));
    const int shift = gbx_max(
        0, 17 - gte_leading_zeros(gbx_abs(away.x) + gbx_abs(away.y) + gbx_abs(away.z) + radius));
    GTE_SET_MATRIX(GTE_ROTATION, around->from_world.words);
    gte_set_vector(gbx_pack_xy(away.x >> shift, away.y >> shift), (uint32_t)(away.z >> shift));
    GTE_RUN(GTE_ROTATE);
    const gbx_vec3 seen = gte_result();
    const gbx_fixed depth = seen.z * (1 << shift);
    /* The view's edges are nowhere more than three quarters of the depth to the side. */
    const int32_t reach = (radius >> shift) * ((view->max_stretch >> GBX_STRETCH_BITS) + 2);
    *outcome = GBX_OUT_OF_SIGHT;
    if (depth + radius < view->near || depth > view->far ||
        gbx_max(gbx_abs(seen.x), gbx_abs(seen.y)) - reach > seen.z - (seen.z >> 2))
        return true;

    uint32_t xy[4];
    load_facing(around, look);
    gte_set_translation(seen.x, seen.y, seen.z);
    if (project_outline(xy, sides, shift, view->near >> shift)) return false;
    if (gbx_off_screen(xy, view->last_pixel)) return true;
    if ((gbx_outside_box(xy[0], around->span_first, around->span_last) |
         gbx_outside_box(xy[1], around->span_first, around->span_last) |
         gbx_outside_box(xy[2], around->span_first, around->span_last) |
         gbx_outside_box(xy[3], around->span_first, around->span_last)) &
        GBX_BOTH_SIGNS)
        return false;
    const gbx_sprite *sprite = look->sprite;
    uint32_t color = sprite->lit || gbx_frame_fog.steps ? color_in_air(look, depth)
                                                        : gbx_color_word(sprite->color);
    *outcome = add_quad(look, tile, xy, color, gbx_slot_at(view, depth - sprite->sort_bias));
    return true;
}

GBX_HOT("6_sprites.0") void gbx_draw_sprites_3d(const gbx_view *view)
{
    /* Nothing that is called from here uses the scratchpad. */
    surroundings *const around = (void *)GBX_SCRATCHPAD;
    look_around(around, view);
    GBX_EACH_SPRITE (GBX_ROOT_3D, slot) {
        gbx_sprite_counters.tested++;
        if (!gbx_find_sprite_look(&around->look, &around->image, slot)) continue;
        gbx_vec2 size = gbx_sprite_size(&around->look, GBX_ONE);
        const gbx_fixed scale = slot->owner->world.size;
        if (scale != GBX_ONE) size = (gbx_vec2){gbx_mul(size.x, scale), gbx_mul(size.y, scale)};
        gbx_outcome outcome;
        if (!draw_on_gte(around, &around->look, size, &outcome))
            outcome = draw_as_faces(around, &around->look, size);
        gbx_count_sprite(outcome);
    }
}
