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
 *      vec2     gbx_vec2    GBX_VEC2(0, 1)          [0, 1]
 *      vec3     gbx_vec3    GBX_VEC3(0, 1, 0)       [0, 1, 0]
 *      color    gbx_color   GBX_RGB(255, 128, 0)    [255, 128, 0] or "#ff8000"
 *      string   char[32]    "text"                  "text"
 *      text(n)  char[n]     "text"                  "text"
 *      region   gbx_region  GBX_NONE                [x, y, width, height], in an image's texels
 *      actor    gbx_actor   GBX_NONE                an actor's id, name or path of names
 *      model    gbx_model   GBX_NONE                "assets/crate.glb" or "builtin:cube"
 *      image    gbx_image_id  GBX_NONE              "assets/icons.png"
 *      font     gbx_font    GBX_NONE                "assets/title.ttf" or "builtin:6x12"
 *      sound    gbx_sound   GBX_NONE                "assets/jump.wav" or "builtin:wood"
 *      sprite_clips  gbx_sprite_clips  GBX_NONE     see <greybox/sprite_animator.h>
 *      prefab   gbx_prefab  GBX_NONE                "prefabs/coin.json"
 *      scene    gbx_scene_id  GBX_NONE              "scenes/cave.json" or "cave"
 *
 *  `array(kind, most)` is a struct of `uint32_t count` and `items[most]`, and a list in a scene:
 *  `PROP(array(vec3, 8), route, GBX_NONE)`. Its default can also be a GBX_LIST.
 *
 *  Options: `.min`, `.max` or both, `.tip` (a line of help), `.was` (an earlier name that scenes
 *  may still use), `.needs` (a component that a referenced actor must have). */
#pragma once

#include <greybox/types.h>

struct gbx_contact;
struct gbx_impact;

/** The members that GBX_DEFINE can set.
 *
 *      roots        the roots that it can sit on, such as GBX_ON_3D | GBX_ON_2D; any by default
 *      needs        components that its actor must have too, such as "Mesh,Light"
 *
 *  Each hook gets the component and its actor.
 *
 *      begin        once, active or not, when all that was made with it has its properties
 *      enable       after `begin` if the actor is active, and whenever it becomes so
 *      tick         each tick while active: actors from the oldest, each one's script after its
 *                   other components, and the scene's script last
 *      paused_tick  instead of `tick` while the game is paused
 *      draw         each drawn frame while active, for each view; it may not change the simulation
 *      disable      when the actor stops being active, and before `end` if it still is
 *      end          once, when it is removed, its actor is destroyed or the scene is left
 *
 *  These get one more argument, and come after all has moved in the tick.
 *
 *      trigger_enter, trigger_stay, trigger_exit
 *                   the other actor, which may be gone by the exit: see <greybox/collider.h>
 *      contact      a `const gbx_contact *`, as a body begins to touch: see <greybox/body.h>
 *      impact       a `const gbx_impact *`: see <greybox/impact.h>
 */
#define GBX_DEFINITION(Name)                                        \
    uint32_t roots;                                                 \
    char needs[GBX_SCHEMA_NEEDS_BYTES];                             \
    void (*begin)(Name *, gbx_actor);                               \
    void (*enable)(Name *, gbx_actor);                              \
    void (*tick)(Name *, gbx_actor);                                \
    void (*paused_tick)(Name *, gbx_actor);                         \
    void (*draw)(Name *, gbx_actor);                                \
    void (*disable)(Name *, gbx_actor);                             \
    void (*end)(Name *, gbx_actor);                                 \
    void (*trigger_enter)(Name *, gbx_actor, gbx_actor);            \
    void (*trigger_stay)(Name *, gbx_actor, gbx_actor);             \
    void (*trigger_exit)(Name *, gbx_actor, gbx_actor);             \
    void (*contact)(Name *, gbx_actor, const struct gbx_contact *); \
    void (*impact)(Name *, gbx_actor, const struct gbx_impact *)

enum {
    GBX_ON_3D = 1 << GBX_ROOT_3D,
    GBX_ON_2D = 1 << GBX_ROOT_2D,
    GBX_ON_UI = 1 << GBX_ROOT_UI,
    GBX_ON_NONE = 1 << GBX_ROOT_NONE,
};

/** Declares the struct `Name` from `Name_FIELDS`. Put it in a header to share the component. */
#define GBX_COMPONENT(Name)                           \
    typedef struct Name {                             \
        Name##_FIELDS(GBX_MEMBER_, GBX_STATE_MEMBER_) \
    } Name;                                           \
    typedef struct {                                  \
        GBX_DEFINITION(Name);                         \
    } Name##_definition;                              \
    extern gbx_component_type Name##_type

/** Defines the component, in exactly one .c file. */
#define GBX_DEFINE(Name, ...)                                                         \
    static const Name Name##_defaults = {Name##_FIELDS(GBX_DEFAULT_, GBX_IGNORE_)};   \
    static const Name##_definition Name##_as_defined = {__VA_ARGS__};                 \
    __attribute__((used)) static void Name##_describe(void)                           \
    {                                                                                 \
        typedef Name gbx_described_ __attribute__((unused));                          \
        GBX_ALLOW_OVERRIDES_                                                          \
        static const struct gbx_record_ {                                             \
            gbx_schema_component component;                                           \
            Name##_definition definition;                                             \
            Name defaults;                                                            \
            gbx_schema_property properties[Name##_FIELDS(GBX_COUNT_, GBX_IGNORE_) 1]; \
        } schema __attribute__((used, section(".gbx_schema"))) = {                    \
            {GBX_SCHEMA_MAGIC, sizeof(Name), offsetof(struct gbx_record_, defaults),  \
             offsetof(struct gbx_record_, properties), #Name},                        \
            {__VA_ARGS__},                                                            \
            {Name##_FIELDS(GBX_DEFAULT_, GBX_IGNORE_)},                               \
            {Name##_FIELDS(GBX_RECORD_, GBX_IGNORE_){.kind = GBX_KIND_end}}};         \
        GBX_END_ALLOWING_                                                             \
    }                                                                                 \
    gbx_component_type Name##_type = {.name = #Name,                                  \
                                      .size = sizeof(Name),                           \
                                      .defaults = &Name##_defaults,                   \
                                      .definition = &Name##_as_defined}

/** Gives the actor a component with its defaults, or returns the one that it has. NULL if the actor
 *  is stale or ending, if that component is being removed, or if the scene's `spawn_allowance` is
 *  used up. It asserts if the actor lacks the root or the components that this one needs. */
#define gbx_add(actor, Name)                                                          \
    ({                                                                                \
        /* Tells the build that this type's pool needs room to spare. */              \
        static const char gbx_added_[] __attribute__((used, section(".gbx_added"))) = \
            #Name "_type";                                                            \
        (Name *)gbx_component_add(actor, &Name##_type);                               \
    })

/** Takes effect when the dispatch ends. */
#define gbx_remove(actor, Name) gbx_component_remove(actor, &Name##_type)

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
    const char *name;
    uint32_t size;
    const void *defaults;
    const void *definition;
    struct gbx_component_pool *pool;
} gbx_component_type;

void *gbx_component_add(gbx_actor actor, const gbx_component_type *type);
void gbx_component_remove(gbx_actor actor, const gbx_component_type *type);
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
typedef gbx_prefab gbx_field_prefab;
typedef gbx_scene_id gbx_field_scene;
typedef gbx_vec2 gbx_field_vec2;
typedef gbx_region gbx_field_region;
typedef gbx_image_id gbx_field_image;
typedef gbx_font gbx_field_font;
typedef gbx_sound gbx_field_sound;
typedef gbx_sprite_clips gbx_field_sprite_clips;

#define gbx_field_text(bytes) __typeof__(char[bytes])
#define GBX_KIND_text(bytes) GBX_KIND_string

#define gbx_field_array(of_kind, most)   \
    struct {                             \
        uint32_t count;                  \
        gbx_field_##of_kind items[most]; \
    }
#define GBX_KIND_array(of_kind, most) \
    GBX_KIND_##of_kind, .capacity = (most), .size = sizeof(gbx_field_##of_kind)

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
    {.offset = offsetof(gbx_described_, field),   \
     .size = sizeof(gbx_field_##of_kind),         \
     .kind = GBX_KIND_##of_kind,                  \
     .name = #field,                              \
     .min = -INT32_MAX,                           \
     .max = INT32_MAX,                            \
     __VA_ARGS__},
