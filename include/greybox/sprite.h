/** `Sprite`: a flat image at its actor. Code may change any field at any time.
 *
 *  On a 3D actor it is measured in metres, and sorted, clipped and fogged with the meshes.
 *
 *  On a 2D actor it is measured in pixels, with +Y up and the origin in the middle of the view.
 *  Unless it is turned, it lies on whole pixels and shows every texel exactly, also when flipped or
 *  magnified 2, 3, 4 or 8 times. Layers from 0 up lie in front of the 3D world, and lower ones
 *  behind it. Within a layer, later sprites cover earlier ones. */
#pragma once

#include <greybox/blend.h>
#include <greybox/component.h>

enum {
    GBX_FACING_SPHERICAL, /* flat on the screen, and rolled by its actor's rotation about z */
    GBX_FACING_UPRIGHT,   /* turns about the world's Y alone: trees, people */
    GBX_FACING_FIXED,     /* turns with its actor, and reads the right way from its +Z side */
};

#define gbx_sprite_FIELDS(PROP, STATE)                                                          \
    PROP(image, image, GBX_NONE, .tip = "With none, it is a plain rectangle")                   \
    PROP(region, region, GBX_NONE, .tip = "The part of the image to show; all of it if empty")  \
    PROP(int, frame, 0, .min = 0, .max = UINT16_MAX,                                            \
         .tip = "Moves the region on by that many of its own size, in reading order")           \
    PROP(vec2, size, GBX_VEC2(0, 0), .min = 0, .max = GBX_FX(4096),                             \
         .tip = "A zero keeps the region's shape. Two make it 1 m high, or in 2D its own size") \
    PROP(vec2, pivot, GBX_VEC2(0.5, 0.5), .min = GBX_FX(-8), .max = GBX_FX(8),                  \
         .tip = "The point that lies at the actor: [0, 0] is the bottom left")                  \
    PROP(color, color, GBX_WHITE, .tip = "Multiplies the image")                                \
    PROP(fixed, sort_bias, 0, .min = GBX_FX(-1000), .max = GBX_FX(1000),                        \
         .tip = "In 3D, metres nearer than its actor that it is sorted")                        \
    PROP(int, layer, 0, .min = -16, .max = 15, .tip = "In 2D")                                  \
    PROP(fixed, parallax, GBX_ONE, .min = 0, .max = GBX_FX(8),                                  \
         .tip = "In 2D, how much of the camera's movement shows: 0 stays on the screen")        \
    PROP(enum, facing, GBX_FACING_SPHERICAL, .choices = "spherical,upright,fixed",              \
         .tip = "How it turns to the camera, in 3D")                                            \
    PROP(enum, blend, GBX_BLEND_OPAQUE, .choices = GBX_BLEND_CHOICES,                           \
         .tip = "How it mixes with what lies behind")                                           \
    PROP(bool, flip_x, false, .tip = "Mirrors it about its pivot")                              \
    PROP(bool, flip_y, false, .tip = "Upside down")                                             \
    PROP(bool, lit, false, .tip = "In 3D, takes the realtime light at its actor")               \
    PROP(bool, enabled, true)
GBX_COMPONENT(gbx_sprite);

/** `Camera2D`: its actor is in the middle of the view. The enabled one with the highest priority
 *  counts, or with split screen one whose `view` is being drawn. */
#define gbx_camera_2d_FIELDS(PROP, STATE)                                                  \
    PROP(int, zoom, 1, .min = 1, .max = 8, .tip = "Pixels on screen for each of a sprite") \
    PROP(actor, view, GBX_NONE, .needs = "Viewport", .tip = "Counts in that view alone")   \
    PROP(int, priority, 0, .tip = "The highest wins; the first in the scene breaks a tie") \
    PROP(bool, enabled, true)
GBX_COMPONENT(gbx_camera_2d);

/** What sprites cost in one frame. */
#define GBX_SPRITE_COUNTERS(COUNTER)                                      \
    COUNTER(tested)                                                       \
    COUNTER(drawn)                                                        \
    COUNTER(clipped) /* of those, by the near plane or the GPU's range */ \
    COUNTER(dropped) /* because the triangle budget had run out */        \
    COUNTER(cycles)

typedef struct {
    GBX_SPRITE_COUNTERS(GBX_COUNTER_MEMBER_)
} gbx_sprite_stats;

/** The counters of the last whole frame. */
gbx_sprite_stats gbx_sprite_last_frame(void);
