#include <greybox/time.h>

#include "runtime/effects/debris.h"
#include "runtime/render/fog.h"
#include "runtime/render/lines/line.h"
#include "runtime/render/polygon.h"
#include "runtime/world/interpolation.h"

/* In its last quarter second, a piece shrinks and a spark fades. */
static gbx_fixed share_left(const gbx_piece *piece)
{
    return gbx_min(4 * piece->seconds_left, GBX_ONE);
}

static void draw_in_lines(const gbx_vec3 *seen, uint32_t count, uint32_t color)
{
    gbx_line_point points[3];
    for (uint32_t i = 0; i < count; i++) gbx_set_line_point(&points[i], gbx_to_line_space(seen[i]));
    gbx_pen pen;
    gbx_pen_aim(&pen, color, points, count, NULL);
    for (uint32_t i = 1; i < count; i++) gbx_draw_pen_line(&pen, &points[i - 1], &points[i]);
    if (count > 2) gbx_draw_pen_line(&pen, &points[count - 1], &points[0]);
}

static void draw_spark(const gbx_piece *piece, gbx_vec3 seen)
{
    const gbx_vec3 streak =
        gbx_basis_apply(&gbx_lines.view->from_world, gbx_vec3_scale(piece->velocity, GBX_ONE / 30));
    draw_in_lines((gbx_vec3[]){seen, gbx_vec3_add(seen, streak)}, 2,
                  gbx_brightened(piece->color, (GBX_ONE + 3 * share_left(piece)) / 4));
}

static uint32_t lit_part(uint32_t color, int shift, gbx_fixed factor)
{
    return (uint32_t)gbx_min(gbx_mul((int32_t)(color >> shift & 0xFF), factor), 255) << shift;
}

/* By the sun, from either side. */
static uint32_t lit_color(const gbx_piece *piece, const gbx_basis *turn)
{
    const gbx_lighting *lighting = gbx_frame_lighting();
    gbx_fixed facing =
        gbx_abs(gbx_vec3_dot(gbx_basis_apply(turn, piece->normal), lighting->sun.place)) >>
        (GBX_BASIS_BITS - GBX_FIXED_BITS);
    gbx_vec3 light = gbx_vec3_add(lighting->ambient, gbx_vec3_scale(lighting->sun.color, facing));
    return lit_part(piece->color, 0, light.x) | lit_part(piece->color, 8, light.y) |
           lit_part(piece->color, 16, light.z);
}

static void draw_filled(const gbx_piece *piece, const gbx_vec3 seen[3], uint32_t color,
                        gbx_fixed depth)
{
    const gbx_fixed fog = gbx_fog_amount(depth);
    if (fog) color = gbx_fogged_color(color, fog, piece->blend);
    gbx_corner corners[3];
    const gbx_paint paint = {.texture =
                                 piece->texture ? gbx_texture_binding_of(piece->texture) : NULL,
                             .blend = piece->blend,
                             .near = gbx_place_corners(corners, gbx_lines.view, seen, 3),
                             .slot = &gbx_frame.slots[gbx_slot_at(gbx_lines.view, depth)]};
    for (int i = 0; i < 3; i++) {
        corners[i].color = color;
        corners[i].uv = piece->texels[i];
    }
    const gbx_corner *const round[] = {&corners[0], &corners[1], &corners[2], &corners[2]};
    gbx_damage_counters.debris_dropped += gbx_draw_face(&paint, round) == GBX_NO_ROOM;
}

static void draw_triangle(const gbx_piece *piece, gbx_vec3 middle)
{
    const gbx_fixed size = share_left(piece);
    gbx_basis turn, to_view;
    gbx_basis_from_euler(&turn, piece->degrees);
    gbx_basis_multiply(&to_view, &gbx_lines.view->from_world, &turn);
    gbx_vec3 seen[3];
    for (int i = 0; i < 3; i++) {
        gbx_vec3 corner =
            size < GBX_ONE ? gbx_vec3_scale(piece->corners[i], size) : piece->corners[i];
        seen[i] = gbx_vec3_add(middle, gbx_basis_apply(&to_view, corner));
    }
    if (piece->kind == GBX_PIECE_OUTLINE)
        draw_in_lines(seen, 3, piece->color);
    else
        draw_filled(piece, seen,
                    piece->kind == GBX_PIECE_LIT ? lit_color(piece, &turn) : piece->color,
                    middle.z);
}

void gbx_draw_debris(void)
{
    if (gbx_pieces == gbx_pieces_end || !gbx_lines_begin()) return;
    const gbx_fixed late = gbx_paused() ? 0 : gbx_mul(gbx_drawn_lag, gbx_dt());
    for (const gbx_piece *piece = gbx_pieces; piece != gbx_pieces_end; piece++) {
        gbx_vec3 at =
            late ? gbx_vec3_subtract(piece->position, gbx_vec3_scale(piece->velocity, late))
                 : piece->position;
        at = gbx_to_view(gbx_lines.view, at);
        if (!gbx_is_in_view(at, gbx_lines.view->far / 16)) continue;
        if (piece->kind == GBX_PIECE_SPARK)
            draw_spark(piece, at);
        else
            draw_triangle(piece, at);
    }
}
