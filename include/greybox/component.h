/** Components. One list of fields gives the struct, its defaults, and what the tools need to check
 *  a scene:
 *
 *      #define Door_FIELDS(PROP, STATE)                                \
 *          PROP(fixed, speed, GBX_FX(1.5), .min = 0, .max = GBX_FX(8)) \
 *          PROP(actor, lamp, GBX_NONE, .needs = "Light")               \
 *          STATE(gbx_fixed opened)
 *      GBX_COMPONENT(Door);
 *
 *      static void door_tick(Door *door, gbx_actor self) { ... }
 *      GBX_DEFINE(Door, .tick = door_tick);
 *
 *  PROP(kind, name, default, options...) is a field that scenes can set. STATE(declaration) is one
 *  that they cannot, and starts as zero.
 *
 *      kind     C type      default                 in a scene
 *      fixed    gbx_fixed   GBX_FX(1.5)             1.5
 *      int      int32_t     3                       3
 *      bool     bool        true                    true
 *      enum     uint8_t     an index                one of `.choices = "slow,fast"`
 *      vec3     gbx_vec3    GBX_VEC3(0, 1, 0)       [0, 1, 0]
 *      color    gbx_color   GBX_RGB(255, 128, 0)    [255, 128, 0] or "#ff8000"
 *      string   char[32]    "text"                  "text"
 *      actor    gbx_actor   GBX_NONE                an actor's id, name or path of names
 *      model    gbx_model   GBX_NONE                "assets/crate.glb" or "builtin:cube"
 *
 *  Options: `.min`, `.max` or both, `.tip` (a line of help), `.was` (an earlier name that scenes
 *  may still use), `.needs` (a component that a referenced actor must have). */
#pragma once

#include <greybox/types.h>

/** The members that GBX_DEFINE can set. Each hook gets the component and its actor.
 *
 *      begin   once, when every actor in the scene exists and has its properties
 *      tick    60 times a second while the actor is active, in the scene file's order
 */
#define GBX_HOOKS(Name)               \
    void (*begin)(Name *, gbx_actor); \
    void (*tick)(Name *, gbx_actor)

/** Declares the struct `Name` from `Name_FIELDS`. Put it in a header to share the component. */
#define GBX_COMPONENT(Name)                           \
    typedef struct Name {                             \
        Name##_FIELDS(GBX_MEMBER_, GBX_STATE_MEMBER_) \
    } Name;                                           \
    typedef struct {                                  \
        GBX_HOOKS(Name);                              \
    } Name##_hooks;                                   \
    extern gbx_component_type Name##_type

/** Defines the component, in exactly one .c file. */
#define GBX_DEFINE(Name, ...)                                                         \
    static const Name Name##_defaults = {Name##_FIELDS(GBX_DEFAULT_, GBX_IGNORE_)};   \
    static const Name##_hooks Name##_hook_table = {__VA_ARGS__};                      \
    __attribute__((used)) static void Name##_describe(void)                           \
    {                                                                                 \
        typedef Name gbx_described_ __attribute__((unused));                          \
        GBX_ALLOW_OVERRIDES_                                                          \
        static const struct {                                                         \
            gbx_schema_component component;                                           \
            gbx_schema_property properties[Name##_FIELDS(GBX_COUNT_, GBX_IGNORE_) 1]; \
        } schema __attribute__((used, section(".gbx_schema"), aligned(4))) = {        \
            {GBX_SCHEMA_MAGIC, sizeof(Name), #Name},                                  \
            {Name##_FIELDS(GBX_RECORD_, GBX_IGNORE_){.kind = GBX_KIND_end}}};         \
        GBX_END_ALLOWING_                                                             \
    }                                                                                 \
    gbx_component_type Name##_type = {                                                \
        .size = sizeof(Name), .defaults = &Name##_defaults, .hooks = &Name##_hook_table}

/** The actor's component of that type, or NULL: `gbx_get(lamp, gbx_light)`. The pointer is good
 *  for as long as the component lives. */
#define gbx_get(actor, Name) ((Name *)gbx_component_find(actor, &Name##_type))

/** Visits every component of a type: `GBX_EACH(Door, door) door->speed = 0;` */
#define GBX_EACH(Name, variable)                                       \
    for (Name *variable = gbx_component_first(&Name##_type); variable; \
         variable = gbx_component_next(variable))

/** The actor that a component sits on. */
gbx_actor gbx_owner(const void *component);

/* What the macros above are made of. */

typedef struct {
    uint32_t size;
    const void *defaults;
    const void *hooks;
    struct gbx_component_pool *pool;
} gbx_component_type;

void *gbx_component_find(gbx_actor actor, const gbx_component_type *type);
void *gbx_component_first(const gbx_component_type *type);
void *gbx_component_next(const void *component);

typedef gbx_fixed gbx_field_fixed;
typedef int32_t gbx_field_int;
typedef bool gbx_field_bool;
typedef uint8_t gbx_field_enum;
typedef gbx_vec3 gbx_field_vec3;
typedef gbx_color gbx_field_color;
typedef char gbx_field_string[GBX_STRING_BYTES];
typedef gbx_actor gbx_field_actor;
typedef gbx_model gbx_field_model;

/* A property's options replace the widest range, which its record starts with. */
#define GBX_ALLOW_OVERRIDES_ \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Woverride-init\"")
#define GBX_END_ALLOWING_ _Pragma("GCC diagnostic pop")

#define GBX_IGNORE_(...)
#define GBX_COUNT_(...) 1 +
#define GBX_MEMBER_(of_kind, field, ...) gbx_field_##of_kind field;
#define GBX_STATE_MEMBER_(...) __VA_ARGS__;
#define GBX_DEFAULT_(of_kind, field, initial, ...) .field = initial,
#define GBX_RECORD_(of_kind, field, initial, ...) \
    {.kind = GBX_KIND_##of_kind,                  \
     .offset = offsetof(gbx_described_, field),   \
     .size = sizeof(gbx_field_##of_kind),         \
     .name = #field,                              \
     .value.as_##of_kind = initial,               \
     .min = -INT32_MAX,                           \
     .max = INT32_MAX,                            \
     __VA_ARGS__},
