/** `Body`: lets gravity and collisions move an actor that has a Collider. Its mass is spread evenly
 *  through that shape. It leaves what it was attached to, and keeps its parent. Moving or turning
 * the actor from code puts the body there at the speed that it had.
 *
 *  With a mass of 0 it stays put, and only gives its collider a friction, a bounce and a material.
 *  Code may move any such collider, and it carries and pushes bodies.
 *
 *  Bodies that have been still for half a second sleep, at next to no cost, until something touches
 *  or pushes them or what they rest on changes. Code may change any field at any time.
 *
 *  The functions below do nothing, or give zero, for an actor with no active body that has mass.
 *  Vectors are in the world, and impulses in newton seconds: kilograms times metres a second. */
#pragma once

#include <greybox/collider.h>
#include <greybox/impact.h>

#define gbx_body_FIELDS(PROP, STATE)                                                              \
    PROP(fixed, mass, GBX_FX(1), .min = 0, .max = GBX_FX(10000), .tip = "Kilograms; 0 is static") \
    PROP(fixed, friction, GBX_FX(0.5), .min = 0, .max = GBX_FX(4),                                \
         .tip = "Two bodies take the root of their product")                                      \
    PROP(fixed, bounce, 0, .min = 0, .max = GBX_FX(1),                                            \
         .tip = "The share of its speed that it keeps; two bodies take the larger")               \
    PROP(fixed, gravity_scale, GBX_FX(1), .min = GBX_FX(-8), .max = GBX_FX(8),                    \
         .tip = "Multiplies the scene's gravity")                                                 \
    PROP(fixed, drag, 0, .min = 0, .max = GBX_FX(30),                                             \
         .tip = "The share of speed lost in a second")                                            \
    PROP(fixed, spin_drag, GBX_FX(0.05), .min = 0, .max = GBX_FX(30),                             \
         .tip = "The share of spin lost in a second")                                             \
    PROP(fixed, rolling_friction, GBX_FX(0.02), .min = 0, .max = GBX_FX(1), .tip = "For spheres") \
    PROP(vec3, start_velocity, GBX_NONE, .tip = "Metres a second")                                \
    PROP(vec3, start_spin, GBX_NONE, .tip = "Degrees a second about each axis")                   \
    PROP(enum, material, GBX_MATERIAL_NONE, .choices = "none,soft,wood,metal",                    \
         .tip = "What its impacts are like")                                                      \
    PROP(bool, lock_rotation, false, .tip = "A capsule's always is")                              \
    PROP(bool, start_asleep, false, .tip = "It stays as placed, at no cost, until it is touched") \
    PROP(bool, can_sleep, true, .tip = "At rest it costs next to no time")
GBX_COMPONENT(gbx_body);

/** Metres a second. A body goes at most 4 m along each axis in a step. */
gbx_vec3 gbx_body_velocity(gbx_actor actor);
void gbx_body_set_velocity(gbx_actor actor, gbx_vec3 velocity);

/** Degrees a second, counter-clockwise when the vector points at the viewer. */
gbx_vec3 gbx_body_spin(gbx_actor actor);
void gbx_body_set_spin(gbx_actor actor, gbx_vec3 spin);

/** An impulse through its centre, or at a point. For a steady force, push by force × gbx_dt(). */
void gbx_body_push(gbx_actor actor, gbx_vec3 impulse);
void gbx_body_push_at(gbx_actor actor, gbx_vec3 impulse, gbx_vec3 point);

/** Pushes the bodies in `mask` away from a point, by an impulse that falls evenly to nothing at
 *  `radius`, measured to their centres. Walls shield nothing. Returns how many it pushed. */
uint32_t gbx_blast(gbx_vec3 center, gbx_fixed radius, gbx_fixed impulse, uint32_t mask);

bool gbx_body_is_asleep(gbx_actor actor);

/** With all that it sleeps with. A sleeper takes up changes to its properties only when it wakes.
 */
void gbx_body_wake(gbx_actor actor);

/** Metres a second, each second. It starts as the scene's `gravity`; setting it wakes every body.
 */
gbx_vec3 gbx_gravity(void);
void gbx_set_gravity(gbx_vec3 gravity);

/** Where a body presses on something. The components of both actors get `contact` when they begin
 *  to touch. */
typedef struct gbx_contact {
    gbx_actor other;
    gbx_vec3 point;
    gbx_vec3 normal;   /* one metre long, away from the other */
    gbx_fixed impulse; /* along it, in the last step; at rest, the weight times the step's length */
} gbx_contact;

/** Returns how many contacts the actor has, whatever its mass, and lists the first `capacity`. */
uint32_t gbx_body_contacts(gbx_actor actor, gbx_contact *contacts, uint32_t capacity);
