/* A scene: actors with parents before children, their components, and where textures go. */
#pragma once

#include <stdint.h>

enum { GBX_SCENE_NO_PARENT = 0xFFFF, GBX_SCENE_MAX_ACTORS = 8192 };

typedef struct {
    uint32_t name_at;
    uint32_t background, ambient; /* 0x00BBGGRR */
    uint32_t actor_count, actors_at;
    uint32_t component_count, components_at;
    uint32_t link_count, links_at;
    uint32_t texture_count, textures_at;
    uint32_t capacities_at; /* a uint16_t pool size for each of the game's component types */
} gbx_scene_header;
_Static_assert(sizeof(gbx_scene_header) == 48, "a new layout needs a new GBX_BANK_VERSION");

enum { GBX_SCENE_ACTOR_ACTIVE = 1 << 0 };

typedef struct {
    uint32_t name_at;
    uint16_t parent, flags;
    int32_t position[3], rotation[3], scale[3]; /* Q12; metres and degrees */
} gbx_scene_actor;
_Static_assert(sizeof(gbx_scene_actor) == 44, "a new layout needs a new GBX_BANK_VERSION");

/** In tick order. The data is the component's whole struct, with actor references left empty. */
typedef struct {
    uint16_t actor, type;
    uint32_t data_at;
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
