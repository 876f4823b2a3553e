/* A scene for unit tests of collision: one actor that owns the static triangles, and room to spawn.
 */
#pragma once

#include <greybox/greybox.h>

#include "runtime/core/bank.h"
#include "runtime/world/world.h"
#include "tests/unit/unit.h"
#include "tools/cook/blob.h"
#include "tools/cook/collision/hull.h"
#include "tools/cook/collision/triangle_index.h"
#include "tools/project/physics.h"

enum { SANDBOX_ACTORS = 160 };

typedef struct {
    GArray *triangles; /* gbx_bare_triangle, or NULL */
    GArray **hulls;    /* the triangles of models 1 and up, about the origin, up to a NULL */
    gbx_physics_settings physics;     /* zero for the defaults */
    gbx_component_type *const *types; /* up to a NULL, like `systems` */
    const gbx_system *const *systems;
} sandbox;

static inline double uniform(double low, double high)
{
    return low + (high - low) * (double)(random_bits() >> 11) / 0x1p53;
}

static inline gbx_point random_point(double reach)
{
    double x = uniform(-reach, reach), y = uniform(-reach, reach);
    return (gbx_point){x, y, uniform(-reach, reach)};
}

static inline gbx_point metres(gbx_vec3 vector)
{
    return (gbx_point){vector.x / 4096.0, vector.y / 4096.0, vector.z / 4096.0};
}

static inline gbx_fixed fixed(double number)
{
    return (gbx_fixed)lround(number * 4096);
}

static inline gbx_vec3 vector(double x, double y, double z)
{
    return gbx_point_to_fixed((gbx_point){x, y, z});
}

static inline GArray *triangles_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(gbx_bare_triangle));
}

/** Rounded as the cooker will, so that a reference sees the same triangle. */
static inline void add_triangle(GArray *triangles, gbx_point a, gbx_point b, gbx_point c)
{
    gbx_bare_triangle triangle = {{metres(gbx_point_to_fixed(a)), metres(gbx_point_to_fixed(b)),
                                   metres(gbx_point_to_fixed(c))},
                                  .flags = GBX_TRIANGLE_DRAWN};
    g_array_append_val(triangles, triangle);
}

/** It faces along `u` × `v`. */
static inline void add_quad(GArray *triangles, gbx_point corner, gbx_point u, gbx_point v)
{
    add_triangle(triangles, corner, gbx_point_plus(corner, u), gbx_point_plus(corner, v));
    add_triangle(triangles, gbx_point_plus(corner, u), gbx_point_plus(corner, gbx_point_plus(u, v)),
                 gbx_point_plus(corner, v));
}

static inline guint32 sandbox_add_collision(GByteArray *scene, const sandbox *given)
{
    g_autoptr(GByteArray) blob = g_byte_array_new();
    gbx_blob_add(blob, NULL, sizeof(gbx_collision_header));
    if (given->triangles) {
        g_autoptr(GVariant) made = gbx_make_triangle_index(given->triangles, false, NULL);
        assert_non_null(made);
        gbx_place_triangle_index(blob, 0, made, NULL);
    }
    guint count = given->hulls ? g_strv_length((char **)given->hulls) : 0;
    guint32 shapes_at = gbx_blob_add(blob, NULL, count * sizeof(gbx_model_shape));
    for (guint i = 0; i < count; i++) {
        double shortfall;
        g_autoptr(GBytes) hull = gbx_cook_hull(given->hulls[i], (gbx_point){0}, &shortfall);
        assert_non_null(hull);
        guint32 at = shapes_at + i * (guint32)sizeof(gbx_model_shape);
        gbx_model_shape shape = {.model = i + 1, .half_size = GBX_VEC3(0.5, 0.5, 0.5)};
        shape.hull_at =
            gbx_blob_add(blob, g_bytes_get_data(hull, NULL), g_bytes_get_size(hull)) - at;
        memcpy(blob->data + at, &shape, sizeof shape);
    }
    guint32 indexed_at = gbx_blob_add(blob, &(guint32){1}, sizeof(guint32));
    gbx_collision_header *header = (void *)blob->data;
    header->shape_count = count;
    header->indexed_at = indexed_at;
    header->most_colliders = SANDBOX_ACTORS;
    header->shapes_at = shapes_at;
    header->physics = given->physics.iterations ? given->physics : gbx_read_physics(NULL, NULL);
    return gbx_blob_add(scene, blob->data, blob->len);
}

static inline GBytes *sandbox_bank(const sandbox *given, guint type_count)
{
    GByteArray *scene = g_byte_array_new();
    gbx_scene_header header = {.actor_count = 1, .actor_capacity = SANDBOX_ACTORS};
    gbx_blob_add(scene, NULL, sizeof header);
    gbx_scene_actor level = {.name_at = gbx_blob_add_string(scene, "Level"),
                             .parent = GBX_SCENE_NO_PARENT,
                             .flags = GBX_SCENE_ACTOR_ACTIVE,
                             .scale = {GBX_ONE, GBX_ONE, GBX_ONE}};
    header.actors_at = gbx_blob_add(scene, &level, sizeof level);
    header.pools_at = scene->len;
    for (guint i = 0; i < type_count; i++)
        gbx_blob_add(scene, &(gbx_scene_pool){.capacity = SANDBOX_ACTORS}, sizeof(gbx_scene_pool));
    header.collision_at = sandbox_add_collision(scene, given);
    memcpy(scene->data, &header, sizeof header);

    GByteArray *bank = g_byte_array_new();
    gbx_bank_header directory = {.id_count = GBX_ID_FIRST_SCENE + 1, .entry_count = 1};
    gbx_bank_entry entry = {GBX_ENTRY_SCENE, GBX_ID_FIRST_SCENE, sizeof directory + sizeof entry};
    gbx_blob_add(bank, &directory, sizeof directory);
    gbx_blob_add(bank, &entry, sizeof entry);
    gbx_blob_add(bank, scene->data, scene->len);
    g_byte_array_unref(scene);
    return g_byte_array_free_to_bytes(bank);
}

/** Forgets the last scene, and returns the new one's actor. */
static inline gbx_actor sandbox_start(const sandbox *given)
{
    static const gbx_settings settings = {.scene_count = 1, .tick_period = 1};
    static uint64_t memory[1 << 18];
    static GBytes *bank;
    guint type_count = g_strv_length((char **)given->types);
    g_bytes_unref(bank);
    bank = sandbox_bank(given, type_count);
    gbx_arena arena = {(uint8_t *)memory, (uint8_t *)memory + sizeof memory};
    gbx_entries_start(&arena, g_bytes_get_data(bank, NULL));
    gbx_bank_mount(g_bytes_get_data(bank, NULL));
    gbx_world_start(arena, &(gbx_world_parts){&settings, given->types, type_count, given->systems,
                                              g_strv_length((char **)given->systems)});
    gbx_world_enter(0);
    return gbx_find("Level");
}
