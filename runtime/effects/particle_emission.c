/* Emitters and bursts: when particles are made, and on what paths. */
#include <greybox/time.h>

#include "formats/color.h"
#include "runtime/collision/geometry.h"
#include "runtime/core/sine.h"
#include "runtime/core/system.h"
#include "runtime/effects/particle_pool.h"
#include "runtime/world/components.h"

/* A group's unit makes the longest path this long, and the rest of 16 bits is for its start. */
enum { MOST_TRAVEL = 8192, MOST_OFFSET = INT16_MAX - MOST_TRAVEL - 64, FEWEST_UNIT_BITS = 1 };

/* It makes bursts from code, and seeds the emitters that have no seed. */
static gbx_rng shared_rng;

void gbx_particle_emission_start(uint32_t seed)
{
    shared_rng.state = ~seed;
}

/* What one emission's particles share, in their own space. */
typedef struct {
    gbx_vec3 position;
    gbx_vec3 sides[3]; /* of the box that they start in */
    gbx_vec3 ahead, left, up;
    gbx_vec3 fall;    /* over the longest life */
    gbx_fixed flight; /* likewise, at full speed */
    int32_t ticks;
    gbx_fixed cone; /* 1 - the cosine of the spread */
    gbx_fixed reach;
    bool has_area, is_vertical; /* then `left` and `up` are not set */
} launch;

/* Duff and others' frame for a unit vector, which needs no square root. */
static __attribute__((noinline)) void aim(launch *plan, gbx_vec3 direction)
{
    const gbx_vec3 ahead = gbx_vec3_normalize(direction);
    int32_t sign = ahead.z < 0 ? -1 : 1, divisor = -(sign * GBX_ONE + ahead.z);
    gbx_fixed shared = ahead.x * ahead.y / divisor;
    plan->ahead = ahead;
    plan->left =
        (gbx_vec3){GBX_ONE + sign * ahead.x * ahead.x / divisor, sign * shared, -sign * ahead.x};
    plan->up = (gbx_vec3){shared, sign * GBX_ONE + ahead.y * ahead.y / divisor, -ahead.y};
}

/* `frame` is NULL where the effect's own numbers are already in the particles' space. */
static void plan_launch(launch *plan, const gbx_particle_emitter *effect,
                        const gbx_transform *frame)
{
    const int32_t rate = (int32_t)gbx_tick_rate();
    plan->ticks = gbx_max(
        1, gbx_round_shift(gbx_clamp(effect->lifetime, 0, GBX_FX(30)) * rate, GBX_FIXED_BITS));
    const gbx_fixed seconds = gbx_from_int(plan->ticks) / rate;
    plan->flight = gbx_mul(effect->speed, seconds);
    plan->fall = gbx_vec3_scale(effect->gravity, gbx_mul(seconds, seconds) / 2);
    plan->cone = GBX_ONE - gbx_cos(effect->spread);
    plan->reach = gbx_abs(plan->flight) + gbx_rough_length(plan->fall);
    const bool tilted = frame && frame->basis.m[1][1] != GBX_BASIS_ONE;
    plan->ahead = effect->direction;
    if (tilted || (frame && plan->ahead.x | plan->ahead.z))
        plan->ahead = gbx_basis_apply(&frame->basis, plan->ahead);
    plan->is_vertical = !(plan->ahead.x | plan->ahead.z);
    if (!plan->is_vertical) aim(plan, plan->ahead);

    const gbx_vec3 area = effect->area;
    plan->has_area = area.x | area.y | area.z;
    if (!plan->has_area) return;
    plan->sides[0] = (gbx_vec3){area.x, 0, 0};
    plan->sides[1] = (gbx_vec3){0, area.y, 0};
    plan->sides[2] = (gbx_vec3){0, 0, area.z};
    for (int axis = 0; frame && axis < 3; axis++)
        plan->sides[axis] =
            gbx_basis_apply(&frame->basis, gbx_vec3_scale(plan->sides[axis], frame->size));
    plan->reach += gbx_mul(gbx_rough_length(area), frame ? frame->size : GBX_ONE) / 2;
}

static gbx_particle_look look_of(const gbx_particle_emitter *effect)
{
    return (gbx_particle_look){effect->size,
                               gbx_mul(effect->size, effect->growth),
                               effect->sort_bias,
                               gbx_color_word(effect->color),
                               gbx_color_word(effect->end_color),
                               effect->region,
                               effect->image,
                               (uint16_t)gbx_clamp(effect->frames, 1, GBX_MAX_PARTICLE_FRAMES),
                               effect->blend,
                               effect->lit};
}

/* What new particles ask of their group. */
typedef struct {
    const gbx_particle_emitter *effect;
    gbx_actor emitter;
    bool local;
    int32_t unit_bits;
    gbx_vec3 position;
} home;

static __attribute__((noinline)) bool looks_like(const gbx_particle_group *group,
                                                 const gbx_particle_emitter *effect)
{
    const gbx_particle_look look = look_of(effect);
    return __builtin_memcmp(&group->look, &look, sizeof look) == 0;
}

static bool can_join(const gbx_particle_group *group, const home *wanted)
{
    return gbx_same_actor(group->emitter, wanted->emitter) && group->local == wanted->local &&
           group->unit_bits >= wanted->unit_bits &&
           gbx_rough_length(gbx_vec3_subtract(wanted->position, group->origin)) >>
               group->unit_bits <= MOST_OFFSET &&
           (wanted->emitter.generation || looks_like(group, wanted->effect));
}

static __attribute__((noinline)) gbx_particle_group *add_group(const home *wanted)
{
    if (gbx_particles.group_count == GBX_MAX_PARTICLE_GROUPS) return NULL;
    gbx_particle_group *group = &gbx_particles.groups[gbx_particles.group_count++];
    *group = (gbx_particle_group){.shortest = UINT32_MAX,
                                  .emitter = wanted->emitter,
                                  .local = wanted->local,
                                  .unit_bits = wanted->unit_bits,
                                  .origin = wanted->position,
                                  .look = look_of(wanted->effect)};
    return group;
}

/* The newest that will do, or a new one, or NULL. */
static gbx_particle_group *group_for(const home *wanted)
{
    for (uint32_t i = gbx_particles.group_count; i-- > 0;)
        if (can_join(&gbx_particles.groups[i], wanted)) return &gbx_particles.groups[i];
    return add_group(wanted);
}

/* Both are small enough for 32 bits. */
GBX_INLINE gbx_vec3 part_of(gbx_vec3 vector, gbx_fixed share)
{
    return (gbx_vec3){vector.x * share >> GBX_FIXED_BITS, vector.y * share >> GBX_FIXED_BITS,
                      vector.z * share >> GBX_FIXED_BITS};
}

static gbx_vec3 to_units(gbx_vec3 vector, int32_t unit_bits)
{
    return (gbx_vec3){vector.x >> unit_bits, vector.y >> unit_bits, vector.z >> unit_bits};
}

/* From 0 to just under GBX_ONE, out of the next ten bits. */
GBX_INLINE gbx_fixed next_share(uint32_t *bits)
{
    gbx_fixed share = (gbx_fixed)(*bits & 1023) * 4 + 2;
    *bits >>= 10;
    return share;
}

/* Of a right triangle whose longest side is one; close enough, by two of Newton's steps. */
GBX_INLINE gbx_fixed other_leg(gbx_fixed leg)
{
    const uint32_t square = (uint32_t)(GBX_ONE * GBX_ONE - leg * leg);
    uint32_t root = square >> 20   ? (square >> 13) + 1400
                    : square >> 16 ? (square >> 10) + 220
                                   : 128;
    root = (root + square / root) / 2;
    return (gbx_fixed)(root + square / root) / 2;
}

/* Slices of a sphere that are equally thick have equal areas. */
GBX_INLINE gbx_vec3 random_heading(const launch *plan, uint32_t *bits)
{
    const gbx_fixed forward = GBX_ONE - (plan->cone * next_share(bits) >> GBX_FIXED_BITS);
    const gbx_fixed aside = forward == GBX_ONE ? 0 : other_leg(forward);
    const uint32_t step = *bits % QUARTER_STEPS, quarter = *bits / QUARTER_STEPS;
    *bits >>= 10;
    gbx_fixed left = aside * gbx_quarter_wave[step] >> GBX_SINE_BITS,
              up = aside * gbx_quarter_wave[QUARTER_STEPS - step] >> GBX_SINE_BITS;
    if (quarter & 1) left = -left;
    if (quarter & 2) up = -up;
    if (plan->is_vertical) return (gbx_vec3){left, plan->ahead.y < 0 ? -forward : forward, up};
    return gbx_vec3_add(part_of(plan->ahead, forward),
                        gbx_vec3_add(part_of(plan->left, left), part_of(plan->up, up)));
}

/* Along one axis, from start + flight·t + fall·t² as t runs from 0 to 1. */
GBX_INLINE void set_path(int16_t path[3], int32_t start, int32_t flight, int32_t fall)
{
    path[0] = (int16_t) - (flight + 2 * fall);
    path[1] = (int16_t)fall;
    path[2] = (int16_t)(start + flight + fall);
}

/* The plan is in the group's units. */
static void add_particle(gbx_particle_group *group, const launch *plan,
                         const gbx_particle_emitter *effect, gbx_rng *rng)
{
    uint32_t bits = gbx_rng_bits(rng);
    gbx_vec3 heading = random_heading(plan, &bits), start = plan->position, fall = plan->fall;
    gbx_fixed flight = plan->flight;
    flight -=
        flight * gbx_min(GBX_ONE, effect->speed_spread * next_share(&bits) >> GBX_FIXED_BITS) >>
        GBX_FIXED_BITS;
    int32_t ticks = plan->ticks;
    if (effect->lifetime_spread > 0) {
        bits = gbx_rng_bits(rng);
        gbx_fixed lack = effect->lifetime_spread * next_share(&bits) >> GBX_FIXED_BITS;
        ticks = gbx_max(1, ticks - (ticks * lack >> GBX_FIXED_BITS));
        gbx_fixed share = gbx_from_int(ticks) / plan->ticks;
        flight = flight * share >> GBX_FIXED_BITS;
        fall = part_of(fall, share * share >> GBX_FIXED_BITS);
    }
    if (plan->has_area) {
        bits = gbx_rng_bits(rng);
        for (int axis = 0; axis < 3; axis++)
            start =
                gbx_vec3_add(start, part_of(plan->sides[axis], next_share(&bits) - GBX_ONE / 2));
    }
    heading = part_of(heading, flight);
    int16_t(*path)[3] = gbx_particle_add(group, (uint32_t)ticks)->path;
    set_path(path[0], start.x, heading.x, fall.x);
    set_path(path[1], start.y, heading.y, fall.y);
    set_path(path[2], start.z, heading.z, fall.z);
}

static void fill_group(gbx_particle_group *group, launch *plan, const gbx_particle_emitter *effect,
                       gbx_rng *rng, int32_t count)
{
    const int32_t bits = group->unit_bits;
    gbx_vec3 offset = gbx_vec3_subtract(plan->position, group->origin);
    group->radius = gbx_max(group->radius, gbx_rough_length(offset) + plan->reach);
    plan->position = to_units(offset, bits);
    plan->fall = to_units(plan->fall, bits);
    plan->flight >>= bits;
    for (int axis = 0; plan->has_area && axis < 3; axis++)
        plan->sides[axis] = to_units(plan->sides[axis], bits);
    while (count-- > 0) add_particle(group, plan, effect, rng);
}

/* `actor` is NULL for a burst at `position`. */
static int32_t emit(const gbx_particle_emitter *effect, gbx_actor_slot *actor, gbx_vec3 position,
                    gbx_rng *rng, int32_t wanted)
{
    if (wanted <= 0) return 0;
    int32_t count = gbx_min(wanted, (int32_t)(gbx_particles.capacity - gbx_particles.alive));
    if (count > 0) {
        bool local = actor && effect->space == GBX_SPACE_LOCAL;
        launch plan;
        plan.position = local ? (gbx_vec3){0} : position;
        plan_launch(&plan, effect, actor && !local ? &actor->world : NULL);
        int32_t unit_bits = FEWEST_UNIT_BITS;
        while (plan.reach >> unit_bits > MOST_TRAVEL) unit_bits++;
        gbx_particle_group *group =
            group_for(&(home){effect, gbx_handle_of(actor), local, unit_bits, plan.position});
        if (group) {
            group->latest = position;
            fill_group(group, &plan, effect, rng, count);
        } else {
            count = 0;
        }
    }
    gbx_particle_counters.made += (uint32_t)count;
    gbx_particle_counters.refused += (uint32_t)(wanted - count);
    return count;
}

static int32_t emit_from(gbx_particle_emitter *emitter, int32_t count)
{
    gbx_actor_slot *actor = gbx_component_owner(emitter);
    if (!emitter->rng.state)
        emitter->rng.state = emitter->seed ? (uint32_t)emitter->seed : gbx_rng_bits(&shared_rng);
    return emit(emitter, actor, gbx_actor_world(actor)->position, &emitter->rng, count);
}

static void run_emitter(gbx_particle_emitter *emitter)
{
    int32_t count = 0;
    if (!emitter->started) {
        count = emitter->burst;
        emitter->emitted_for = emitter->owed = 0;
    }
    /* `owed` counts in parts of which a tick's rate makes a whole number. */
    const int32_t whole = gbx_from_int((int32_t)gbx_tick_rate());
    emitter->owed += gbx_clamp(emitter->rate, 0, GBX_FX(10000));
    count += emitter->owed / whole;
    emitter->owed %= whole;
    if (count > 0) emit_from(emitter, count);
    if (emitter->duration > 0 && (emitter->emitted_for += gbx_dt()) >= emitter->duration)
        emitter->emitting = false;
}

static __attribute__((noinline)) void pass_on_look(const gbx_particle_emitter *emitter)
{
    const gbx_actor actor = gbx_owner(emitter);
    for (uint32_t i = 0; i < gbx_particles.group_count; i++)
        if (gbx_same_actor(gbx_particles.groups[i].emitter, actor))
            gbx_particles.groups[i].look = look_of(emitter);
}

void gbx_particle_emitters_tick(void)
{
    for (gbx_component_slot *slot = gbx_particle_emitter_type.pool->first; slot;
         slot = slot->next_of_type) {
        gbx_particle_emitter *emitter = gbx_component_fields(slot);
        bool runs = emitter->emitting && slot->owner->flags & GBX_ACTOR_ACTIVE;
        if (runs) run_emitter(emitter);
        emitter->started = runs && emitter->emitting;
        if (slot->flags & GBX_COMPONENT_LENT) pass_on_look(emitter);
    }
}

GBX_DEFINE(gbx_particle_emitter, .roots = GBX_ON_3D);

gbx_particle_emitter gbx_particle_defaults(void)
{
    return gbx_particle_emitter_defaults;
}

int32_t gbx_particles_burst(gbx_actor actor, int32_t count)
{
    GBX_ASSERT_SIMULATING();
    gbx_particle_emitter *emitter = gbx_get(actor, gbx_particle_emitter);
    return emitter ? emit_from(emitter, count) : 0;
}

int32_t gbx_particles_burst_at(const gbx_particle_emitter *effect, gbx_vec3 position, int32_t count)
{
    GBX_ASSERT_SIMULATING();
    gbx_rng seeded = {(uint32_t)effect->seed};
    return emit(effect, NULL, position, effect->seed ? &seeded : &shared_rng, count);
}
