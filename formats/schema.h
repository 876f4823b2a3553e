/* What GBX_DEFINE leaves in an object file's `.gbx_schema` section for the tools: for each
 * component a gbx_schema_component, its gbx_schema_rules and hooks, its defaults, and its
 * properties. The tools follow no pointer in them, and the linker discards them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    GBX_SCHEMA_MAGIC = 0x48435347, /* "GSCH" */
    GBX_SCHEMA_NAME_BYTES = 48,
    GBX_SCHEMA_TEXT_BYTES = 160,
    GBX_SCHEMA_NEEDS_BYTES = 96,
    GBX_STRING_BYTES = 32,
};

typedef enum {
    GBX_KIND_end,
    GBX_KIND_fixed,
    GBX_KIND_int,
    GBX_KIND_bool,
    GBX_KIND_enum,
    GBX_KIND_vec3,
    GBX_KIND_color,
    GBX_KIND_string,
    GBX_KIND_actor,
    GBX_KIND_model,
    GBX_KIND_prefab,
    GBX_KIND_scene,
    GBX_KIND_vec2,
    GBX_KIND_region,
    GBX_KIND_image,
    GBX_KIND_font,
    GBX_KIND_sprite_clips,
    GBX_KIND_sound,
} gbx_property_kind;

typedef enum { GBX_ROOT_3D, GBX_ROOT_2D, GBX_ROOT_UI, GBX_ROOT_NONE } gbx_root;

typedef struct {
    int32_t x, y, z;
} gbx_vec3;

typedef struct {
    _Alignas(4) uint8_t r;
    uint8_t g, b;
} gbx_color;

typedef struct {
    _Alignas(4) uint16_t index;
    uint16_t generation;
} gbx_actor;

typedef struct {
    uint16_t id;
} gbx_model;

typedef struct {
    uint16_t id;
} gbx_prefab;

typedef struct {
    uint16_t id;
} gbx_scene_id;

typedef struct {
    int32_t x, y;
} gbx_vec2;

typedef struct {
    _Alignas(4) int16_t x;
    int16_t y, width, height;
} gbx_region;

typedef struct {
    uint16_t id;
} gbx_image_id;

typedef struct {
    uint16_t id;
} gbx_font;

typedef struct {
    uint16_t id;
} gbx_sound;

typedef struct {
    uint16_t id;
} gbx_sprite_clips;

/** Holds any property's value but a long text, laid out as in the component. */
typedef union {
    int32_t as_fixed, as_int;
    bool as_bool;
    uint8_t as_enum;
    gbx_vec2 as_vec2;
    gbx_vec3 as_vec3;
    gbx_region as_region;
    gbx_color as_color;
    char as_string[GBX_STRING_BYTES];
    gbx_actor as_actor;
    gbx_model as_model;
    gbx_prefab as_prefab;
    gbx_scene_id as_scene;
} gbx_property_value;

typedef struct {
    uint32_t kind, offset, size; /* an array's kind and size are those of one item */
    uint32_t capacity;           /* of an array, whose items follow a uint32_t count; else zero */
    char name[GBX_SCHEMA_NAME_BYTES];
    int32_t min, max;
    char was[GBX_SCHEMA_NAME_BYTES];     /* an earlier name that scenes may still use */
    char needs[GBX_SCHEMA_NAME_BYTES];   /* a component that a referenced actor must have */
    char choices[GBX_SCHEMA_TEXT_BYTES]; /* an enum's names, separated by commas */
    char tip[GBX_SCHEMA_TEXT_BYTES];
} gbx_schema_property;

/** Where in its component an item of an array lies, or, as item 0, any other property. */
static inline uint32_t gbx_item_offset(const gbx_schema_property *property, uint32_t item)
{
    return property->offset + (property->capacity ? 4 + item * property->size : 0);
}

typedef struct {
    uint32_t magic, size;
    uint32_t defaults_at;
    uint32_t properties_at; /* up to one whose kind is GBX_KIND_end */
    char c_name[GBX_SCHEMA_NAME_BYTES];
} gbx_schema_component;

/** How GBX_DEFINITION starts. */
typedef struct {
    uint32_t roots; /* a bit for each gbx_root; zero for all */
    char needs[GBX_SCHEMA_NEEDS_BYTES];
} gbx_schema_rules;
