/** `ParticleEmitter`, and bursts from code. All particles share one pool of `particle_budget`, 256
 *  by default; those that do not fit are not made, and are counted. They are drawn after meshes and
 *  sprites, so a frame that reaches its `triangle_budget` loses particles first.
 *
 *  A particle is a square that faces the screen. Its path is settled when it is made, from a random
 *  stream that is not the game's. Code may change any field at any time: those from `size` on also
 *  change the emitter's living particles. They outlive it, unless their space is local. */
#pragma once

#include <greybox/blend.h>
#include <greybox/component.h>
#include <greybox/random.h>

enum { GBX_SPACE_WORLD, GBX_SPACE_LOCAL };

#define gbx_particle_emitter_FIELDS(PROP, STATE)                                                  \
    PROP(fixed, rate, GBX_FX(20), .min = 0, .max = GBX_FX(10000), .tip = "Particles a second")    \
    PROP(int, burst, 0, .min = 0, .max = 2048, .tip = "Made at once, whenever it starts to emit") \
    PROP(fixed, duration, 0, .min = 0, .tip = "Seconds until it stops emitting; 0 is never")      \
    PROP(int, seed, 0, .tip = "Emitters with one seed act alike; 0 gives each its own")           \
    PROP(fixed, lifetime, GBX_ONE, .min = 0, .max = GBX_FX(30), .tip = "Seconds")                 \
    PROP(fixed, lifetime_spread, 0, .min = 0, .max = GBX_ONE,                                     \
         .tip = "The share of its lifetime that a particle may lack")                             \
    PROP(vec3, area, GBX_VEC3(0, 0, 0), .min = 0, .max = GBX_FX(1000),                            \
         .tip = "The size of a box round the actor, in which they start")                         \
    PROP(vec3, direction, GBX_VEC3(0, 1, 0), .tip = "In the actor's space")                       \
    PROP(fixed, spread, GBX_FX(15), .min = 0, .max = GBX_FX(180),                                 \
         .tip = "Degrees that they may stray from the direction; 180 is every way")               \
    PROP(fixed, speed, GBX_FX(2), .min = 0, .max = GBX_FX(200), .tip = "Metres a second")         \
    PROP(fixed, speed_spread, 0, .min = 0, .max = GBX_ONE,                                        \
         .tip = "The share of its speed that a particle may lack")                                \
    PROP(vec3, gravity, GBX_VEC3(0, 0, 0), .min = GBX_FX(-100), .max = GBX_FX(100),               \
         .tip = "Their acceleration, in their own space")                                         \
    PROP(enum, space, GBX_SPACE_WORLD, .choices = "world,local",                                  \
         .tip = "Local particles move, turn and scale with the actor")                            \
    PROP(bool, emitting, true, .tip = "Whether its rate applies")                                 \
    PROP(fixed, size, GBX_FX(0.1), .min = 0, .max = GBX_FX(100), .tip = "Metres, at birth")       \
    PROP(fixed, growth, GBX_ONE, .min = 0, .max = GBX_FX(100),                                    \
         .tip = "How many times that size it is at the end of its life")                          \
    PROP(color, color, GBX_WHITE, .tip = "At birth")                                              \
    PROP(color, end_color, GBX_WHITE, .tip = "Black fades out what adds or subtracts")            \
    PROP(image, image, GBX_NONE, .tip = "With none, they are plain squares")                      \
    PROP(region, region, GBX_NONE, .tip = "The first frame; the whole image if empty")            \
    PROP(int, frames, 1, .min = 1, .max = 32, .tip = "Shown in turn over its life")               \
    PROP(fixed, sort_bias, 0, .min = GBX_FX(-100), .max = GBX_FX(100),                            \
         .tip = "Metres nearer than they lie that they are sorted")                               \
    PROP(enum, blend, GBX_BLEND_OPAQUE, .choices = GBX_BLEND_CHOICES,                             \
         .tip = "How it mixes with what lies behind")                                             \
    PROP(bool, lit, false, .tip = "They take the realtime light where the last was made")         \
    STATE(bool started)                                                                           \
    STATE(gbx_fixed emitted_for)                                                                  \
    STATE(int32_t owed)                                                                           \
    STATE(gbx_rng rng)
GBX_COMPONENT(gbx_particle_emitter);

/* Both kinds of burst return how many particles they made. */

/** From the actor's ParticleEmitter, whether or not it is emitting. */
int32_t gbx_particles_burst(gbx_actor emitter, int32_t count);

/** With no actor. `effect` is copied; its direction is in the world, and what says when to emit is
 *  not used.
 *
 *      gbx_particle_emitter sparks = gbx_particle_defaults();
 *      sparks.direction = hit.normal;
 *      gbx_particles_burst_at(&sparks, hit.point, 12);
 */
int32_t gbx_particles_burst_at(const gbx_particle_emitter *effect, gbx_vec3 position,
                               int32_t count);
gbx_particle_emitter gbx_particle_defaults(void);

/** Removes the emitter's particles, or with GBX_NO_ACTOR all. */
void gbx_particles_clear(gbx_actor emitter);

/** The emitter's living particles, or with GBX_NO_ACTOR all. */
int32_t gbx_particles_alive(gbx_actor emitter);

/** What particles did in one frame and its ticks. */
#define GBX_PARTICLE_COUNTERS(COUNTER)                                 \
    COUNTER(alive)                                                     \
    COUNTER(made)                                                      \
    COUNTER(refused) /* for lack of room in the pool, or of a group */ \
    COUNTER(drawn)                                                     \
    COUNTER(dropped) /* because the triangle budget had run out */     \
    COUNTER(cycles)  /* emitting, ageing and drawing */

typedef struct {
    GBX_PARTICLE_COUNTERS(GBX_COUNTER_MEMBER_)
} gbx_particle_stats;

/** The counters of the last whole frame. */
gbx_particle_stats gbx_particles_last_frame(void);
