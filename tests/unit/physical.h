/* A sandbox with colliders, characters and bodies. */
#pragma once

#include "runtime/collision/proxy.h"
#include "runtime/world/lifetime.h"
#include "tests/unit/sandbox.h"

extern const gbx_system gbx_collision_system, gbx_physics_system, gbx_joint_system,
    gbx_character_system, gbx_follow_camera_system, gbx_shake_system;

/* Counts what its actor's hooks are told. */
#define Ear_FIELDS(PROP, STATE)                            \
    STATE(int32_t enters, stays, exits, contacts, impacts) \
    STATE(gbx_actor other)                                 \
    STATE(gbx_impact impact)
GBX_COMPONENT(Ear);

#define EAR_HOOK(name, Argument, ...)                                                        \
    static void ear_##name(Ear *ear, __attribute__((unused)) gbx_actor self, Argument given) \
    {                                                                                        \
        __VA_ARGS__;                                                                         \
    }
EAR_HOOK(enter, gbx_actor, ear->enters++, ear->other = given)
EAR_HOOK(stay, gbx_actor, ear->stays++, ear->other = given)
EAR_HOOK(exit, gbx_actor, ear->exits++, ear->other = given)
EAR_HOOK(contact, const gbx_contact *, ear->contacts++, ear->other = given->other)
EAR_HOOK(impact, const gbx_impact *, ear->impacts++, ear->impact = *given)
GBX_DEFINE(Ear, .trigger_enter = ear_enter, .trigger_stay = ear_stay, .trigger_exit = ear_exit,
           .contact = ear_contact, .impact = ear_impact);

/** Returns the actor that owns the triangles. It takes one type of the test's own, or none. */
static inline gbx_actor start_world(sandbox given)
{
    static gbx_component_type *types[] = {&gbx_collider_type,
                                          &gbx_body_type,
                                          &gbx_joint_type,
                                          &gbx_character_type,
                                          &gbx_follow_camera_type,
                                          &Ear_type,
                                          NULL,
                                          NULL};
    types[G_N_ELEMENTS(types) - 2] = given.types ? given.types[0] : NULL;
    static const gbx_system *const systems[] = {&gbx_collision_system, &gbx_world_hooks,
                                                &gbx_character_system, &gbx_follow_camera_system,
                                                &gbx_shake_system,     &gbx_physics_system,
                                                &gbx_joint_system,     NULL};
    given.types = types;
    given.systems = systems;
    gbx_actor level = sandbox_start(&given);
    gbx_add(level, gbx_collider)->shape = GBX_SHAPE_MESH;
    gbx_settle();
    return level;
}

static inline gbx_actor add_shape(uint8_t shape, gbx_vec3 position, gbx_vec3 scale)
{
    gbx_actor actor = gbx_spawn("", GBX_ROOT_3D, GBX_NO_ACTOR);
    gbx_set_position(actor, position);
    gbx_set_scale(actor, scale);
    gbx_add(actor, gbx_collider)->shape = shape;
    return actor;
}

static inline gbx_actor add_body(uint8_t shape, gbx_vec3 position, gbx_vec3 scale)
{
    gbx_actor actor = add_shape(shape, position, scale);
    gbx_add(actor, gbx_body);
    return actor;
}

#define METRE GBX_VEC3(1, 1, 1)

static inline void run(int ticks)
{
    gbx_settle();
    while (ticks--) {
        gbx_world_tick();
        gbx_world_place(GBX_ONE);
    }
}

static inline gbx_point place_of(gbx_actor actor)
{
    return metres(gbx_world_position(actor));
}

/** A square at height 0 of `cells` by `cells` quads. */
static inline GArray *tiles(double size, int cells)
{
    GArray *triangles = triangles_new();
    double cell = size / cells;
    for (int x = 0; x < cells; x++)
        for (int z = 0; z < cells; z++)
            add_quad(triangles, (gbx_point){x * cell - size / 2, 0, z * cell - size / 2},
                     (gbx_point){0, 0, cell}, (gbx_point){cell, 0, 0});
    return triangles;
}

static inline void add_block(GArray *triangles, gbx_point low, gbx_point size)
{
    gbx_point x = {size.x, 0, 0}, y = {0, size.y, 0}, z = {0, 0, size.z};
    add_quad(triangles, low, y, x);
    add_quad(triangles, low, z, y);
    add_quad(triangles, low, x, z);
    add_quad(triangles, gbx_point_plus(low, z), x, y);
    add_quad(triangles, gbx_point_plus(low, x), y, z);
    add_quad(triangles, gbx_point_plus(low, y), z, x);
}
