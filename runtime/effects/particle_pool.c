#include "runtime/effects/particle_pool.h"

#include <greybox/actor.h>

#include "runtime/core/system.h"

gbx_particle_pool gbx_particles;

void gbx_particle_pool_start(gbx_arena *arena, uint32_t capacity)
{
    gbx_particles.particles = GBX_ARENA_ARRAY(arena, gbx_particle, capacity + 1);
    gbx_particles.capacity = capacity;
}

GBX_INLINE gbx_particle *linked(gbx_particle *pool, uint32_t link)
{
    return (void *)((uint8_t *)pool + link);
}

void gbx_particle_pool_empty(void)
{
    for (uint32_t i = 1; i <= gbx_particles.capacity; i++)
        gbx_particles.particles[i].death_and_link = (i - 1) * GBX_BYTES_PER_PARTICLE;
    gbx_particles.first_free = gbx_particles.capacity * GBX_BYTES_PER_PARTICLE;
    gbx_particles.alive = gbx_particles.group_count = gbx_particles.now = 0;
}

gbx_particle *gbx_particle_add(gbx_particle_group *group, uint32_t ticks)
{
    uint32_t link = gbx_particles.first_free;
    gbx_particle *particle = linked(gbx_particles.particles, link);
    gbx_particles.first_free = particle->death_and_link;
    particle->death_and_link = gbx_particles.now + (ticks << 16);
    particle->pace = (uint16_t)(UINT16_MAX / ticks);
    *(group->count ? &linked(gbx_particles.particles, group->last)->death_and_link
                   : &group->first) |= link;
    group->last = link;
    if (ticks < group->shortest) group->shortest = ticks;
    if (ticks > group->longest) group->longest = ticks;
    group->count++;
    gbx_particles.alive++;
    return particle;
}

/* Frees those whose tick has come, or all. After one that has longer left than lives differ, the
 * younger ones need no look. */
GBX_INLINE void sweep(gbx_particle_group *group, bool all)
{
    gbx_particle *const particles = gbx_particles.particles;
    const uint32_t now = gbx_particles.now,
                   doubtful = (group->longest - group->shortest) << 16 | GBX_PARTICLE_LINK;
    uint32_t *before = &group->first, kept = 0;
    for (uint32_t link = *before; link;) {
        uint32_t *own = &linked(particles, link)->death_and_link;
        const uint32_t left = *own - now, next = left & GBX_PARTICLE_LINK;
        if (all || left <= GBX_PARTICLE_LINK) {
            *before ^= link ^ next;
            *own = gbx_particles.first_free;
            gbx_particles.first_free = link;
            gbx_particles.alive--;
            group->count--;
        } else if (left > doubtful) {
            return;
        } else {
            before = own;
            kept = link;
        }
        link = next;
    }
    group->last = kept;
}

static void remove_group(gbx_particle_group *group)
{
    sweep(group, true);
    *group = gbx_particles.groups[--gbx_particles.group_count];
}

void gbx_particle_pool_age(void)
{
    gbx_particles.now += 1 << 16;
    for (uint32_t i = gbx_particles.group_count; i-- > 0;) {
        gbx_particle_group *group = &gbx_particles.groups[i];
        sweep(group, false);
        if (group->count == 0 || (group->local && !gbx_alive(group->emitter))) remove_group(group);
    }
}

static bool is_meant(const gbx_particle_group *group, gbx_actor emitter)
{
    return !emitter.generation || gbx_same_actor(group->emitter, emitter);
}

void gbx_particles_clear(gbx_actor emitter)
{
    GBX_ASSERT_SIMULATING();
    for (uint32_t i = gbx_particles.group_count; i-- > 0;)
        if (is_meant(&gbx_particles.groups[i], emitter)) remove_group(&gbx_particles.groups[i]);
}

int32_t gbx_particles_alive(gbx_actor emitter)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < gbx_particles.group_count; i++)
        if (is_meant(&gbx_particles.groups[i], emitter)) count += gbx_particles.groups[i].count;
    return (int32_t)count;
}
