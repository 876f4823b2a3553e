/* The one sound that outlasts scenes. */
#include <greybox/audio.h>

#include "formats/hash.h"
#include "runtime/audio/mixer.h"
#include "runtime/core/bank.h"
#include "runtime/core/system.h"

static gbx_audio_playback playback;
static gbx_sound playing;
static gbx_sound_options options = {.pitch = GBX_ONE};

bool gbx_play_music(gbx_sound sound, gbx_fixed volume, bool loop)
{
    GBX_ASSERT_SIMULATING();
    const gbx_clip_header *clip = gbx_entry(sound.id, GBX_ENTRY_SOUND);
    if (clip != playback.clip) gbx_audio_playback_stop(&playback);
    if (!clip) return false;
    playing = sound;
    options.volume = volume;
    playback.loop = loop;
    playback.priority = GBX_DEFAULT_SOUND_PRIORITY;
    playback.reverb = true;
    gbx_mix(&playback, clip->role, &options);
    return playback.clip || gbx_audio_playback_start(&playback, clip);
}

void gbx_stop_music(void)
{
    gbx_play_music((gbx_sound){0}, 0, false);
}

gbx_sound gbx_playing_music(void)
{
    return playback.clip ? playing : (gbx_sound){0};
}

static void enable(gbx_music *music, gbx_actor self)
{
    (void)self;
    gbx_play_music(music->clip, music->volume, music->loop);
}

GBX_DEFINE(gbx_music, .enable = enable);

/* A clip that came from the disc with its scene goes with it. */
static bool leave_scene(void)
{
    const gbx_bank_header *linked = gbx_linked_bank_header();
    if ((uintptr_t)playback.clip - (uintptr_t)linked >= linked->size)
        gbx_audio_playback_stop(&playback);
    return true;
}

static void tick(void)
{
    if (!playback.clip) return;
    gbx_mix(&playback, playback.clip->role, &options);
    gbx_audio_playback_tick(&playback);
}

static uint32_t hash_music(uint32_t hash)
{
    return gbx_hash_word(hash, playback.clip ? playback.position + playing.id : 0);
}

const gbx_system gbx_music_system = {
    .name = "music",
    .leave_scene = leave_scene,
    .tick = {[GBX_PHASE_FINISH] = tick},
    .hash = hash_music,
};

/* The build follows this to the system that starts the SPU. */
extern const gbx_system gbx_audio_system;
const gbx_system *const gbx_music_needs = &gbx_audio_system;
