#include "runtime/effects/debris.h"

#include <greybox/time.h>

#include "formats/hash.h"
#include "runtime/core/system.h"
#include "runtime/render/light/lighting.h"

_Static_assert(sizeof(gbx_piece) <= GBX_BYTES_PER_PIECE, "the build's RAM check must know");

gbx_piece *gbx_pieces, *gbx_pieces_end;
gbx_rng gbx_debris_dice;
static int32_t capacity;

int32_t gbx_debris_room(int32_t wanted)
{
    GBX_ASSERT_SIMULATING();
    int32_t room = gbx_clamp(wanted, 0, capacity - (int32_t)(gbx_pieces_end - gbx_pieces));
    gbx_damage_counters.debris_refused += (uint32_t)gbx_max(wanted - room, 0);
    return room;
}

gbx_vec3 gbx_debris_scatter(gbx_fixed most)
{
    uint32_t bits = gbx_rng_bits(&gbx_debris_dice);
    return gbx_vec3_scale(
        (gbx_vec3){(int8_t)bits * 32, (int8_t)(bits >> 8) * 32, (int8_t)(bits >> 16) * 32}, most);
}

int32_t gbx_sparks(gbx_vec3 point, gbx_vec3 normal, int32_t count, gbx_color color)
{
    const gbx_vec3 away = gbx_vec3_scale(gbx_vec3_normalize(normal), GBX_FX(3));
    count = gbx_debris_room(count);
    for (int32_t i = 0; i < count; i++)
        *gbx_pieces_end++ = (gbx_piece){
            .position = point,
            .velocity = gbx_vec3_add(away, gbx_debris_scatter(GBX_FX(3))),
            .seconds_left = gbx_rng_between(&gbx_debris_dice, GBX_FX(0.2), GBX_FX(0.45)),
            .floor = INT32_MIN,
            .color = gbx_color_word(color),
            .kind = GBX_PIECE_SPARK};
    return count;
}

static void bounce(gbx_piece *piece)
{
    piece->position.y = piece->floor;
    piece->velocity =
        (gbx_vec3){piece->velocity.x / 2, -piece->velocity.y / 3, piece->velocity.z / 2};
    piece->spin = gbx_vec3_scale(piece->spin, GBX_ONE / 2);
}

static void move_all(void)
{
    const gbx_fixed dt = gbx_dt(), fall = gbx_mul(GBX_FX(9.8), dt);
    for (gbx_piece *piece = gbx_pieces_end; piece-- != gbx_pieces;) {
        if ((piece->seconds_left -= dt) <= 0) {
            *piece = *--gbx_pieces_end;
            continue;
        }
        piece->velocity.y -= fall;
        piece->position = gbx_vec3_add(piece->position, gbx_vec3_scale(piece->velocity, dt));
        if (piece->kind == GBX_PIECE_SPARK) continue;
        piece->degrees = gbx_vec3_add(piece->degrees, gbx_vec3_scale(piece->spin, dt));
        if (piece->position.y < piece->floor && piece->velocity.y < 0) bounce(piece);
    }
    gbx_damage_counters.debris = (uint32_t)(gbx_pieces_end - gbx_pieces);
}

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    capacity = settings->damage.debris;
    gbx_pieces = gbx_pieces_end = GBX_ARENA_ARRAY(arena, gbx_piece, capacity);
}

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    (void)arena, (void)scene;
    gbx_pieces_end = gbx_pieces;
    gbx_debris_dice = (gbx_rng){0};
}

/* Scripts can tell how much room there is. */
static uint32_t hash(uint32_t so_far)
{
    return gbx_hash_word(so_far, (uint32_t)(gbx_pieces_end - gbx_pieces));
}

const gbx_system gbx_debris_system = {.name = "debris",
                                      .stage = GBX_STAGE_LATE,
                                      .start = start,
                                      .enter_scene = enter_scene,
                                      .tick = {[GBX_PHASE_LATE] = move_all},
                                      .draw = gbx_draw_debris,
                                      .in_each_view = true,
                                      .hash = hash};
