/* A scene: actors with parents before children, their components, and where textures go. A prefab
 * has the same layout, with one actor at the top and no textures of its own. */
#pragma once

#include <stdint.h>

enum { GBX_SCENE_NO_PARENT = 0xFFFF, GBX_SCENE_MAX_ACTORS = 8192, GBX_SCENE_MAX_TAGS = 32 };

typedef struct {
    uint32_t name_at;
    uint32_t background, ambient; /* 0x00BBGGRR */
    uint32_t point_lights;        /* whether they shine in real time */
    uint32_t probes_at;           /* a gbx_probe_grid; zero for none */
    uint32_t collision_at;        /* a gbx_collision_header; zero for none */
    uint32_t navigation_at;       /* a gbx_nav_header; zero for none */
    uint32_t places_at;           /* gbx_page_place; zero for none */
    uint32_t visibility_at;       /* a gbx_visibility_header; zero for none */
    uint32_t actor_count, actors_at;
    uint32_t component_count, components_at;
    uint32_t link_count, links_at;
    uint32_t texture_count, textures_at;
    uint32_t actor_capacity;
    uint32_t pools_at; /* a gbx_scene_pool for each of the game's component types */
} gbx_scene_header;
_Static_assert(sizeof(gbx_scene_header) == 76, "a new layout needs a new GBX_BANK_VERSION");

typedef struct {
    uint16_t capacity;   /* in a prefab, how many one instance takes */
    uint16_t need_count; /* other types that an actor must have too */
    uint32_t needs_at;   /* their numbers, as uint16_t */
} gbx_scene_pool;

enum {
    GBX_SCENE_ACTOR_ACTIVE = 1 << 0,
    GBX_SCENE_ACTOR_STATIC = 1 << 1,
    GBX_SCENE_ACTOR_SCRIPTED = 1 << 2, /* its last component is its script */
    GBX_SCENE_ACTOR_IS_SCENE = 1 << 3, /* it holds the scene's script */
};

typedef struct {
    uint32_t name_at;
    uint32_t tags_at; /* strings one after another, up to an empty one; zero for none */
    uint16_t parent;
    uint8_t root, flags;
    uint32_t component_count;
    int32_t position[3], rotation[3], scale[3]; /* Q12; metres and degrees */
} gbx_scene_actor;
_Static_assert(sizeof(gbx_scene_actor) == 52, "a new layout needs a new GBX_BANK_VERSION");

/** Actor by actor, in tick order. The data is the component's whole struct, with actor references
 *  left empty. */
typedef struct {
    uint32_t type, data_at;
} gbx_scene_component;

/** An actor reference to fill in once every actor has a handle. */
typedef struct {
    uint16_t actor, type, field_offset, target;
} gbx_scene_link;

typedef struct {
    uint16_t texture; /* entry number */
    uint16_t x, y, palette_x, palette_y;
    uint16_t unused;
} gbx_scene_texture;
_Static_assert(sizeof(gbx_scene_texture) == 12, "a new layout needs a new GBX_BANK_VERSION");
