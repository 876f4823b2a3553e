#include "runtime/world/interpolation.h"

#include "formats/settings.h"
#include "runtime/core/system.h"
#include "runtime/world/actors.h"

typedef struct {
    gbx_transform previous, latest;
} history;
_Static_assert(sizeof(history) <= GBX_BYTES_PER_INTERPOLATED_ACTOR,
               "the build's RAM check must know");

static history *histories;

#define EACH_MOVED(slot) \
    for (gbx_actor_slot *slot = gbx_actors.first_moved; slot; slot = slot->next_moved)

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    (void)scene;
    histories = GBX_ARENA_ARRAY(arena, history, gbx_actors.capacity);
}

static void begin_tick(void)
{
    EACH_MOVED (slot) {
        histories[slot->handle.index].previous = *gbx_actor_world(slot);
        slot->flags &= ~(uint32_t)(GBX_ACTOR_JUMPED | GBX_ACTOR_IN_MOVED_LIST);
    }
    gbx_actors.first_moved = NULL;
}

/* Halfway between two rotations lies a smaller matrix, so a sharp turn is not blended. */
static bool blend_basis(gbx_basis *latest, const gbx_basis *previous, gbx_fixed phase)
{
    enum { SHARP_TURN = GBX_BASIS_ONE / 2 };
    int16_t *drawn = (int16_t *)latest;
    const int16_t *before = (const int16_t *)previous;
    for (int i = 0; i < 9; i++) {
        int32_t from = before[i], change = drawn[i] - from;
        if (change == 0) continue;
        if (gbx_abs(change) > SHARP_TURN) return false;
        drawn[i] = (int16_t)(from + change * phase / GBX_ONE);
    }
    return true;
}

static void blend(gbx_fixed phase)
{
    gbx_drawn_lag = GBX_ONE - phase;
    /* All are composed first, so that none is composed from a blend. */
    EACH_MOVED (slot) histories[slot->handle.index].latest = *gbx_actor_world(slot);
    EACH_MOVED (slot) {
        const gbx_transform *previous = &histories[slot->handle.index].previous;
        gbx_transform *drawn = &slot->world;
        if (slot->flags & GBX_ACTOR_JUMPED) continue;
        drawn->position = gbx_vec3_lerp(previous->position, drawn->position, phase);
        if (previous->flags != drawn->flags) continue;
        drawn->size = gbx_lerp(previous->size, drawn->size, phase);
        if (!blend_basis(&drawn->basis, &previous->basis, phase))
            drawn->basis = histories[slot->handle.index].latest.basis;
    }
}

static void restore(void)
{
    EACH_MOVED (slot) slot->world = histories[slot->handle.index].latest;
}

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    static const gbx_interpolator hooks = {begin_tick, blend, restore};
    (void)arena, (void)settings;
    gbx_interpolation = &hooks;
}

const gbx_system gbx_interpolation_system = {
    .name = "interpolation", .start = start, .enter_scene = enter_scene};
