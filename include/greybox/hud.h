/** The HUD: components on ordinary actors, drawn over the world at the output's resolution.
 *
 *  An actor with a `Canvas` stands for the screen. Below it, each actor with a `Rect` is a box in
 *  the box above it, and shows its `Image`, `ProgressBar` and `Text`, in that order. Children cover
 *  their parent, and later siblings earlier ones. Lengths are pixels, with +Y up. An actor's root,
 *  position, rotation and scale have no effect; making it inactive hides all below it.
 *
 *  Code may change any field at any time. Only what has changed is laid out and painted again.
 *  <greybox/menu.h> adds buttons and lists. */
#pragma once

#include <greybox/blend.h>
#include <greybox/component.h>
#include <greybox/log.h>

#define gbx_canvas_FIELDS(PROP, STATE)                                                         \
    PROP(int, order, 0, .tip = "Higher ones cover lower ones; later ones break a tie")         \
    PROP(int, margin, 0, .min = 0, .max = 100,                                                 \
         .tip = "Pixels kept clear on every side, which a television may cut off")             \
    PROP(enum, pad, 0, .choices = "first,second", .tip = "The one that works its buttons")     \
    PROP(bool, wraps, true, .tip = "Moving past its last button goes round to the other side") \
    STATE(gbx_actor focus)
GBX_COMPONENT(gbx_canvas);

/** Its `pivot` lies `position` away from its parent's `anchor`. Both run from [0, 0], the bottom
 *  left, to [1, 1]. Its size is `size` plus `stretch` times its parent's; where both are zero, it
 * is that of its Image or its Text. */
#define gbx_rect_FIELDS(PROP, STATE)                                                             \
    PROP(vec2, anchor, GBX_VEC2(0.5, 0.5), .min = 0, .max = GBX_ONE,                             \
         .tip = "A point of its parent's box, from 0 to 1")                                      \
    PROP(vec2, pivot, GBX_VEC2(-1, -1), .min = 0, .max = GBX_ONE,                                \
         .tip = "The same as the anchor unless it is given")                                     \
    PROP(vec2, position, GBX_VEC2(0, 0), .min = GBX_FX(-8192), .max = GBX_FX(8192),              \
         .tip = "Pixels from the anchor")                                                        \
    PROP(vec2, size, GBX_VEC2(0, 0), .min = GBX_FX(-8192), .max = GBX_FX(8192), .tip = "Pixels") \
    PROP(vec2, stretch, GBX_VEC2(0, 0), .min = 0, .max = GBX_ONE,                                \
         .tip = "The share of its parent's size that it adds to its own")                        \
    PROP(bool, clip, false, .tip = "Hides what its children and its text show outside it")
GBX_COMPONENT(gbx_rect);

#define gbx_image_FIELDS(PROP, STATE)                                                              \
    PROP(image, image, GBX_NONE, .tip = "With none, the box is filled with the colour")            \
    PROP(region, region, GBX_NONE, .tip = "The part of the image to show; all of it if empty")     \
    PROP(int, frame, 0, .min = 0, .max = UINT16_MAX,                                               \
         .tip = "Moves the region on by that many of its own size, in reading order")              \
    PROP(color, color, GBX_WHITE, .tip = "Multiplies the image")                                   \
    PROP(array(int, 4), borders, GBX_NONE, .min = 0, .max = 512,                                   \
         .tip = "Texels that keep their size: [all], [sides, ends] or [left, top, right, bottom]") \
    PROP(enum, blend, GBX_BLEND_OPAQUE, .choices = GBX_BLEND_CHOICES,                              \
         .tip = "How it mixes with what lies behind")                                              \
    PROP(bool, tiled, false, .tip = "Repeats what lies between the borders, unstretched")          \
    PROP(bool, enabled, true)
GBX_COMPONENT(gbx_image);

enum { GBX_FILL_RIGHT, GBX_FILL_LEFT, GBX_FILL_UP, GBX_FILL_DOWN };

#define gbx_progress_bar_FIELDS(PROP, STATE)                                                      \
    PROP(fixed, value, GBX_ONE, .min = 0, .max = GBX_ONE,                                         \
         .tip = "It looks empty only at 0, and full only at 1")                                   \
    PROP(color, color, GBX_WHITE, .tip = "Of the filled part")                                    \
    PROP(color, background, GBX_RGB(40, 40, 48), .tip = "Of the rest")                            \
    PROP(image, image, GBX_NONE, .tip = "Spans the whole bar, and is multiplied by both colours") \
    PROP(region, region, GBX_NONE, .tip = "The part of the image to show; all of it if empty")    \
    PROP(int, padding, 0, .min = 0, .max = 512,                                                   \
         .tip = "Pixels left round it, for an Image's frame")                                     \
    PROP(enum, direction, GBX_FILL_RIGHT, .choices = "right,left,up,down",                        \
         .tip = "Which way it fills")                                                             \
    PROP(bool, enabled, true)
GBX_COMPONENT(gbx_progress_bar);

enum { GBX_TEXT_BYTES = 512 };
enum { GBX_ALIGN_LEFT, GBX_ALIGN_CENTER, GBX_ALIGN_RIGHT };
enum { GBX_ALIGN_TOP, GBX_ALIGN_MIDDLE, GBX_ALIGN_BOTTOM };

/** A character that the font lacks shows as a question mark, and is counted. */
#define gbx_text_FIELDS(PROP, STATE)                                                           \
    PROP(color, color, GBX_WHITE, .tip = "Multiplies the glyphs")                              \
    PROP(font, font, GBX_NONE, .tip = "With none, it is builtin:8x16")                         \
    PROP(enum, align, GBX_ALIGN_LEFT, .choices = "left,center,right", .tip = "Across its box") \
    PROP(enum, vertical, GBX_ALIGN_TOP, .choices = "top,middle,bottom", .tip = "Down its box") \
    PROP(int, line_spacing, 0, .min = -64, .max = 256, .tip = "Pixels added between lines")    \
    PROP(bool, wrap, true, .tip = "Breaks lines at the box's width, between words if it can")  \
    PROP(bool, enabled, true)                                                                  \
    PROP(text(GBX_TEXT_BYTES), text, "", .tip = "UTF-8, with newlines")
GBX_COMPONENT(gbx_text);

/** Sets the actor's Text in gbx_log's style, if it has one. What does not fit is cut off, between
 *  characters. Setting the same text again changes nothing, so do it every tick if that suits. */
GBX_PRINTF(2) void gbx_text_set(gbx_actor actor, const char *format, ...);

/** Where an actor's Rect lies, in pixels from the screen's bottom left. */
typedef struct {
    int32_t x, y, width, height;
} gbx_hud_box;

/** Zeros unless it is showing. Fields count at once, and new actors from the end of the tick. */
gbx_hud_box gbx_hud_box_of(gbx_actor actor);

/** What the HUD holds in one frame, against the budgets under `hud` in greybox.json. */
#define GBX_HUD_COUNTERS(COUNTER)                                     \
    COUNTER(layouts) /* active Canvases and Rects */                  \
    COUNTER(rectangles)                                               \
    COUNTER(texts)                                                    \
    COUNTER(glyphs)                                                   \
    COUNTER(layouts_dropped)                                          \
    COUNTER(rectangles_dropped)                                       \
    COUNTER(texts_dropped)                                            \
    COUNTER(glyphs_dropped)                                           \
    COUNTER(glyphs_missing) /* from their font */                     \
    COUNTER(laid_out)       /* boxes worked out again */              \
    COUNTER(painted)        /* boxes whose packets were made again */ \
    COUNTER(cycles)

typedef struct {
    GBX_HUD_COUNTERS(GBX_COUNTER_MEMBER_)
} gbx_hud_stats;

/** The counters of the last whole frame. */
gbx_hud_stats gbx_hud_last_frame(void);
