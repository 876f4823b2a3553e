/** Sound. `AudioSource` plays one clip at a time, of any kind; gbx_play_sound plays one with no
 *  actor. Sound goes on while the game is paused, and all but music stops when the scene is left.
 */
#pragma once

#include <greybox/component.h>

#include "formats/sound.h"

enum { GBX_DEFAULT_SOUND_PRIORITY = 128, GBX_MOST_LOOSE_SOUNDS = 24 };

/* All but `clip`, `priority` and `reverb` can be changed while it plays. */
#define gbx_audio_source_FIELDS(PROP, STATE)                                               \
    PROP(sound, clip, GBX_NONE, .tip = "A sound, a stream or a song")                      \
    PROP(bool, autoplay, true, .tip = "Plays whenever it becomes active and enabled")      \
    PROP(bool, enabled, true, .tip = "Turning it off stops it")                            \
    PROP(bool, loop, false, .tip = "Starts again at its end")                              \
    PROP(fixed, volume, GBX_ONE, .min = 0, .max = GBX_ONE, .tip = "1 is full")             \
    PROP(fixed, pitch, GBX_ONE, .min = GBX_ONE / 16, .max = 4 * GBX_ONE,                   \
         .tip = "2 is an octave up. A stream's is fixed")                                  \
    PROP(int, priority, GBX_DEFAULT_SOUND_PRIORITY, .min = 0, .max = 255,                  \
         .tip = "When voices run out, it takes one of the same priority or lower")         \
    PROP(bool, spatial, false, .tip = "Fades with distance from the listener, and pans")   \
    PROP(fixed, near, GBX_FX(2), .min = GBX_FX(0.01), .tip = "At full volume within this") \
    PROP(fixed, far, GBX_FX(40), .min = GBX_FX(0.01), .tip = "Silent beyond this")         \
    PROP(bool, reverb, true, .tip = "Feeds the project's reverb, if it has one")           \
    STATE(bool was_disabled)
GBX_COMPONENT(gbx_audio_source);

/** Starts its clip from the beginning. False if it has none, is disabled or inactive, or is refused
 *  by a stream of a higher priority. */
bool gbx_audio_play(gbx_audio_source *source);
void gbx_audio_stop(gbx_audio_source *source);

/** Counted in ticks from the clip's length, so it is the same in a replay. It stays true when a
 *  voice is stolen. */
bool gbx_audio_is_playing(const gbx_audio_source *source);

/** How to play a sound with no actor. Zero means an AudioSource's default. */
typedef struct {
    gbx_fixed volume, pitch;
    int32_t priority;
    bool spatial; /* at `position`, in the world */
    gbx_vec3 position;
    gbx_fixed near, far;
} gbx_sound_options;

/** Plays it once: `gbx_play_sound(SOUND_COIN, NULL)`. With GBX_MOST_LOOSE_SOUNDS playing, it
 * replaces the oldest of the lowest priority, and is false if all outrank it. */
bool gbx_play_sound(gbx_sound sound, const gbx_sound_options *options);

/** How long it counts as playing, at pitch 1: for a stream, half a second more than it lasts. */
gbx_fixed gbx_sound_seconds(gbx_sound sound);

/** Music goes on through scene switches and loading screens, until other music replaces it. It may
 *  be a clip of any kind. Asking for the one that is playing only sets its volume and looping. */
bool gbx_play_music(gbx_sound sound, gbx_fixed volume, bool loop);
void gbx_stop_music(void);

/** Its `id` is zero if there is none. */
gbx_sound gbx_playing_music(void);

/** `Music`: calls gbx_play_music whenever it becomes active. With no clip, it stops the music. */
#define gbx_music_FIELDS(PROP, STATE)                                          \
    PROP(sound, clip, GBX_NONE, .tip = "A song, a stream or any other sound")  \
    PROP(fixed, volume, GBX_ONE, .min = 0, .max = GBX_ONE, .tip = "1 is full") \
    PROP(bool, loop, true, .tip = "Starts again at its end")
GBX_COMPONENT(gbx_music);

/** The mixer. Volumes run from 0 to GBX_ONE, start at GBX_ONE, and outlast scenes. The roles are
 *  GBX_ROLE_EFFECT, GBX_ROLE_MUSIC, GBX_ROLE_AMBIENCE and GBX_ROLE_DIALOGUE. */
void gbx_set_role_volume(gbx_role role, gbx_fixed volume);
gbx_fixed gbx_role_volume(gbx_role role);
void gbx_set_master_volume(gbx_fixed volume);
gbx_fixed gbx_master_volume(void);

/** How loud the project's reverb is, from 0 to GBX_ONE. */
void gbx_set_reverb_depth(gbx_fixed depth);

/** Whose ears hear spatial sounds. Without one, as in each new scene, they are the camera's. */
void gbx_set_listener(gbx_actor actor);

/** `ImpactSounds`: one in a scene plays every impact where it happens, as loud as it is. A material
 *  that names no sound has a built-in one. */
#define gbx_impact_sounds_FIELDS(PROP, STATE)                                  \
    PROP(sound, soft, GBX_NONE, .tip = "Replaces builtin:soft")                \
    PROP(sound, wood, GBX_NONE, .tip = "Replaces builtin:wood")                \
    PROP(sound, metal, GBX_NONE, .tip = "Replaces builtin:metal")              \
    PROP(fixed, volume, GBX_ONE, .min = 0, .max = GBX_ONE, .tip = "1 is full") \
    PROP(int, priority, 64, .min = 1, .max = 255,                              \
         .tip = "Higher ones take the voices of lower ones")                   \
    PROP(fixed, near, GBX_FX(6), .min = GBX_FX(0.01),                          \
         .tip = "Metres within which it is at full volume")                    \
    PROP(fixed, far, GBX_FX(60), .min = GBX_FX(0.01), .tip = "Metres beyond which it is silent")
GBX_COMPONENT(gbx_impact_sounds);
