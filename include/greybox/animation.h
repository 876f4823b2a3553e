/** `Animator` plays a model's clips on its actor's `Mesh`, or on the nodes of its `source`.
 *  `BoneAttachment` makes an actor follow a bone.
 *
 *      gbx_animator *animator = gbx_get(self, gbx_animator);
 *      gbx_animator_crossfade(animator, running ? "Run" : "Idle", GBX_FX(0.2));
 *      if (gbx_animator_passed(animator, "step")) kick_up_dust();
 *
 *  Clips advance once a tick, after scripts. A clip is cooked if its name stands as a string in a
 *  script or a scene, or under the model's "clips" in greybox.json. */
#pragma once

#include <greybox/actor.h>
#include <greybox/component.h>

#include "formats/skeleton.h"

typedef enum {
    GBX_ANIMATION_MARKER, /* `name` is the marker's */
    GBX_ANIMATION_LOOP,   /* the clip `name` started again */
    GBX_ANIMATION_END,    /* the clip `name` does not loop, and now holds its last pose */
} gbx_animation_event_kind;

typedef struct {
    gbx_animation_event_kind kind;
    const char *name;
} gbx_animation_event;

/** What one tick did, in order. Any more than fit are counted as `events_dropped`. */
typedef struct {
    uint32_t count;
    gbx_animation_event items[8];
} gbx_animation_events;

/* An Animator's own business. */
typedef struct {
    int32_t clip;
    gbx_fixed time, remainder, last_step, speed;
    bool loop;
} gbx_playhead;

typedef struct {
    gbx_playhead now, old;
    gbx_fixed fade_left, fade_seconds;
    uint32_t advanced_in_tick;
    bool playing, finished;
} gbx_playback;

/** Code may change `loop` and `speed` at any time, and read `clip` and `events`. */
#define gbx_animator_FIELDS(PROP, STATE)                                                         \
    PROP(text(64), clip, "", .tip = "By name; the model's first if left out")                    \
    PROP(bool, loop, true, .tip = "Starts again at its end")                                     \
    PROP(bool, autoplay, true, .tip = "Plays as the actor begins")                               \
    PROP(fixed, speed, GBX_ONE, .min = GBX_FX(-64), .max = GBX_FX(64),                           \
         .tip = "1 as authored; below 0 plays backwards")                                        \
    PROP(model, motion, GBX_NONE, .tip = "Set by a source: how the clips move this node")        \
    PROP(actor, leader, GBX_NONE, .tip = "Set by a source: the Animator that this node follows") \
    STATE(gbx_animation_events events) /* of the last tick */                                    \
    STATE(gbx_playback playback)                                                                 \
    STATE(const gbx_skeleton *skeleton)                                                          \
    STATE(gbx_pose placed) /* what its node was last moved to */                                 \
    STATE(bool started)
GBX_COMPONENT(gbx_animator);

/* Each of these three returns false, and changes nothing, if no such clip was cooked. "" is the
 * first. At a negative speed a clip starts at its end. */

/** Shows the clip's start, stopped. */
bool gbx_animator_select(gbx_animator *animator, const char *clip);

/** Plays it from its start, even if it was playing. */
bool gbx_animator_play(gbx_animator *animator, const char *clip);

/** Plays it, and blends from the old clip, which plays on meanwhile. It leaves that clip alone if
 *  it is playing already, so it can be called in every tick. */
bool gbx_animator_crossfade(gbx_animator *animator, const char *clip, gbx_fixed seconds);

void gbx_animator_pause(gbx_animator *animator);

/** Goes on from where it was paused or stopped. A finished clip stays finished. */
void gbx_animator_resume(gbx_animator *animator);

/** Pauses, and goes back to the clip's start. */
void gbx_animator_stop(gbx_animator *animator);

/** Jumps to a time within the clip, passing no markers. */
void gbx_animator_seek(gbx_animator *animator, gbx_fixed seconds);

bool gbx_animator_playing(const gbx_animator *animator);
bool gbx_animator_finished(const gbx_animator *animator);

/** In seconds from the clip's start. */
gbx_fixed gbx_animator_time(const gbx_animator *animator);
gbx_fixed gbx_animator_length(const gbx_animator *animator);

/** Whether that marker is among the last tick's `events`. */
bool gbx_animator_passed(const gbx_animator *animator, const char *marker);

/** Where a bone, or any node that one carries, is in the world. False if there is no such bone. */
bool gbx_bone_position(gbx_animator *animator, const char *bone, gbx_vec3 *position);

/** Holds its actor to a bone, after clips have advanced. The position and rotation that the actor
 *  began with become `offset` and `turn`, in the bone's axes; code may change those and `bone`. */
#define gbx_bone_attachment_FIELDS(PROP, STATE)                                                 \
    PROP(actor, target, GBX_NONE, .needs = "Animator", .tip = "The actor's parent if left out") \
    PROP(text(64), bone, "", .tip = "Its name in the parent's model")                           \
    STATE(gbx_vec3 offset, turn)                                                                \
    STATE(uint32_t found_bone)                                                                  \
    STATE(bool has_offset)
GBX_COMPONENT(gbx_bone_attachment);

/** Adds a BoneAttachment with no offset. False if there is no such bone, or no room. */
#define gbx_attach_to_bone(actor, target, bone) \
    gbx_hold_to_bone(gbx_add(actor, gbx_bone_attachment), target, bone)
bool gbx_hold_to_bone(gbx_bone_attachment *attachment, gbx_actor target, const char *bone);

/** What animation cost in one frame. Posing counts among the meshes' cycles. */
#define GBX_ANIMATION_COUNTERS(COUNTER) \
    COUNTER(playing)                    \
    COUNTER(meshes_posed)               \
    COUNTER(bones_posed)                \
    COUNTER(events_dropped)             \
    COUNTER(clips_missing) /* asked for by a name that was not cooked */
