#include "runtime/audio/loose_sounds.h"

#include <greybox/math.h>

#include "runtime/audio/counters.h"
#include "runtime/audio/mixer.h"
#include "runtime/core/bank.h"
#include "runtime/core/system.h"

typedef struct {
    gbx_audio_playback playback;
    gbx_sound_options options;
    uint32_t serial;
} loose_sound;

static loose_sound sounds[GBX_MOST_LOOSE_SOUNDS];
static uint32_t serial;

#define EACH_SOUND(sound) \
    for (loose_sound *sound = sounds; sound != sounds + GBX_MOST_LOOSE_SOUNDS; sound++)

static gbx_sound_options with_defaults(const gbx_sound_options *given)
{
    const gbx_audio_source *defaults = gbx_audio_source_type.defaults;
    gbx_sound_options options = given ? *given : (gbx_sound_options){0};
    if (!options.volume) options.volume = defaults->volume;
    if (!options.pitch) options.pitch = defaults->pitch;
    if (!options.priority) options.priority = defaults->priority;
    if (!options.near) options.near = defaults->near;
    if (!options.far) options.far = defaults->far;
    return options;
}

static loose_sound *least_wanted(void)
{
    loose_sound *least = sounds;
    EACH_SOUND (sound) {
        if (!sound->playback.clip) return sound;
        int32_t rank = sound->options.priority - least->options.priority;
        if (rank < 0 || (rank == 0 && (int32_t)(sound->serial - least->serial) < 0)) least = sound;
    }
    return least;
}

bool gbx_play_sound(gbx_sound sound, const gbx_sound_options *options)
{
    GBX_ASSERT_SIMULATING();
    const gbx_clip_header *clip = gbx_entry(sound.id, GBX_ENTRY_SOUND);
    if (!clip) return false;
    const gbx_sound_options wanted = with_defaults(options);
    loose_sound *slot = least_wanted();
    if (slot->playback.clip && slot->options.priority > wanted.priority) {
        gbx_audio_counters.loose_refused++;
        return false;
    }
    gbx_audio_counters.loose_replaced += slot->playback.clip != NULL;
    gbx_audio_playback_stop(&slot->playback);
    *slot = (loose_sound){
        {.priority = (uint8_t)gbx_clamp(wanted.priority, 0, UINT8_MAX), .reverb = true},
        wanted,
        ++serial};
    gbx_mix(&slot->playback, clip->role, &wanted);
    return gbx_audio_playback_start(&slot->playback, clip);
}

void gbx_loose_sounds_tick(void)
{
    EACH_SOUND (sound) {
        if (!sound->playback.clip) continue;
        gbx_mix(&sound->playback, sound->playback.clip->role, &sound->options);
        gbx_audio_playback_tick(&sound->playback);
    }
}

void gbx_loose_sounds_stop(void)
{
    EACH_SOUND (sound) gbx_audio_playback_stop(&sound->playback);
}

gbx_fixed gbx_sound_seconds(gbx_sound sound)
{
    const gbx_clip_header *clip = gbx_entry(sound.id, GBX_ENTRY_SOUND);
    return clip ? gbx_div((gbx_fixed)clip->length, GBX_SPU_RATE) : 0;
}
