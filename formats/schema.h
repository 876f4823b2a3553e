/* What GBX_DEFINE leaves in an object file's `.gbx_schema` section for the tools: for each
 * component a gbx_schema_component, then its properties. The records hold no pointers, so they
 * read the same on any machine, and the linker discards them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    GBX_SCHEMA_MAGIC = 0x48435347, /* "GSCH" */
    GBX_SCHEMA_NAME_BYTES = 48,
    GBX_SCHEMA_TEXT_BYTES = 160,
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
} gbx_property_kind;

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

/** Holds any property's value, laid out as in the component. */
typedef union {
    int32_t as_fixed, as_int;
    bool as_bool;
    uint8_t as_enum;
    gbx_vec3 as_vec3;
    gbx_color as_color;
    char as_string[GBX_STRING_BYTES];
    gbx_actor as_actor;
    gbx_model as_model;
} gbx_property_value;

typedef struct {
    uint32_t kind, offset, size;
    char name[GBX_SCHEMA_NAME_BYTES];
    gbx_property_value value;            /* the default */
    int32_t min, max;                    /* inclusive; the widest range unless given */
    char was[GBX_SCHEMA_NAME_BYTES];     /* an earlier name that scenes may still use */
    char needs[GBX_SCHEMA_NAME_BYTES];   /* a component that a referenced actor must have */
    char choices[GBX_SCHEMA_TEXT_BYTES]; /* an enum's names, separated by commas */
    char tip[GBX_SCHEMA_TEXT_BYTES];
} gbx_schema_property;

/** Followed by properties, up to one whose kind is GBX_KIND_end. */
typedef struct {
    uint32_t magic, size;
    char c_name[GBX_SCHEMA_NAME_BYTES];
} gbx_schema_component;
