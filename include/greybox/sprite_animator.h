/** `SpriteAnimator`: sets the `frame` of its actor's Sprite from timed clips.
 *
 *      "SpriteAnimator": { "clips": {
 *          "walk": { "frames": [0, 1, 2, 1], "fps": 8, "markers": { "step": [0, 2] } },
 *          "jump": { "frames": [4, 5], "seconds": [0.1, 0.3], "loop": false } } }
 *
 *  A marker names places in `frames`, from 0. Animators with equal clips share one copy. Each call
 *  here does nothing, or gives false, for an actor with no SpriteAnimator. */
#pragma once

#include <greybox/component.h>
#include <greybox/event.h>

typedef enum {
    GBX_SPRITE_MARKER,   /* a marked frame has begun */
    GBX_SPRITE_LOOPED,   /* the clip has gone back to its start */
    GBX_SPRITE_FINISHED, /* a clip that does not loop has shown its last frame for its time */
} gbx_sprite_event_kind;

typedef struct {
    gbx_sprite_event_kind kind;
    const char *name; /* the marker's, or else the clip's */
} gbx_sprite_event;

#define gbx_sprite_animator_FIELDS(PROP, STATE)                                                  \
    PROP(sprite_clips, clips, GBX_NONE, .tip = "Lists of frames, by name")                       \
    PROP(string, clip, "", .tip = "The one to start with; the first if empty")                   \
    PROP(bool, autoplay, true, .tip = "Plays as the actor begins")                               \
    PROP(fixed, speed, GBX_ONE, .min = 0, .max = GBX_FX(16), .tip = "Multiplies the frame rate") \
    STATE(bool playing, finished)                                                                \
    STATE(uint16_t clip_number, step)                                                            \
    STATE(gbx_fixed elapsed)                                                                     \
    STATE(GBX_EVENT_QUEUE(gbx_sprite_event, 8) events)
GBX_COMPONENT(gbx_sprite_animator);

/** Starts a clip from its first frame, unless it is the one that is playing. False, changing
 *  nothing, if there is no such clip. */
bool gbx_sprite_play(gbx_actor actor, const char *clip);

/** Holds the frame that it has reached, and goes on from there. */
void gbx_sprite_pause(gbx_actor actor);
void gbx_sprite_resume(gbx_actor actor);

/** Goes back to the clip's first frame, and holds it. */
void gbx_sprite_stop(gbx_actor actor);

bool gbx_sprite_finished(gbx_actor actor);

/** The name of the clip that it is in, or "". */
const char *gbx_sprite_clip(gbx_actor actor);

/** Takes the oldest event. Eight can wait; more are lost, and counted by
 *  `gbx_event_dropped(&animator->events)`. */
bool gbx_sprite_next_event(gbx_actor actor, gbx_sprite_event *event);
