/* Particles are never moved. Each holds its whole path, as a·s + b·s² + end, where s is the share
 * of its life that is left, and the GTE works out where it is when it is drawn. */
#pragma once

#include <greybox/particles.h>

#include "formats/settings.h"
#include "runtime/core/arena.h"
#include "runtime/core/scalar.h"

/* A link is a particle's offset in the pool, in bytes. Zero is none. */
enum { GBX_PARTICLE_LINK = 0xFFFF, GBX_MAX_PARTICLE_FRAMES = 32 };
_Static_assert(GBX_MAX_PARTICLES *GBX_BYTES_PER_PARTICLE <= GBX_PARTICLE_LINK,
               "a link must reach every particle");

typedef struct {
    /* The tick of its death in the upper half, and a link to the next particle. */
    uint32_t death_and_link;
    int16_t path[3][3]; /* for each axis: a, b, end; in its group's units */
    uint16_t pace;      /* 65,535 over its life in ticks */
} gbx_particle;
_Static_assert(sizeof(gbx_particle) == GBX_BYTES_PER_PARTICLE, "the RAM check must know");

/** With no padding, so that two can be compared. */
typedef struct {
    gbx_fixed size, end_size, sort_bias;
    uint32_t color, end_color;
    gbx_region region;
    gbx_image_id image;
    uint16_t frames, blend, lit;
} gbx_particle_look;

/** Particles that look alike and lie near each other. */
typedef struct {
    uint32_t first, last, count; /* linked from the oldest */
    uint32_t shortest, longest;  /* of the lives that it has had, in ticks */
    gbx_actor emitter;           /* or none, for bursts from code */
    bool local;
    int32_t unit_bits; /* a unit is 2^unit_bits Q12 steps */
    gbx_vec3 origin;   /* in the world; zero if local */
    gbx_fixed radius;  /* no particle's middle is ever farther from the origin */
    gbx_vec3 latest;   /* where in the world the last one was made */
    gbx_particle_look look;
} gbx_particle_group;

enum { GBX_MAX_PARTICLE_GROUPS = 64 };

typedef struct {
    gbx_particle *particles; /* the first is unused */
    uint32_t capacity, alive, first_free;
    uint32_t now; /* ticks, in the upper half */
    uint32_t group_count;
    gbx_particle_group groups[GBX_MAX_PARTICLE_GROUPS];
} gbx_particle_pool;

extern gbx_particle_pool gbx_particles;
extern gbx_particle_stats gbx_particle_counters;

void gbx_particle_pool_start(gbx_arena *arena, uint32_t capacity);

/** Frees every particle. */
void gbx_particle_pool_empty(void);

/** A new particle that lives for that many ticks, with no path yet. The pool must have room. */
gbx_particle *gbx_particle_add(gbx_particle_group *group, uint32_t ticks);

/** Moves on one tick, and frees the particles and groups that have ended. */
void gbx_particle_pool_age(void);

/* particle_emission.c */

void gbx_particle_emission_start(uint32_t seed);
void gbx_particle_emitters_tick(void);

/* particle_drawing.c */

/** `lag` is how far back from the last tick to show them, from 0 to GBX_ONE. */
void gbx_draw_particles(gbx_fixed lag);
