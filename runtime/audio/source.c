/* AudioSource, and the system that keeps all sounds going. */
#include <greybox/actor.h>
#include <greybox/math.h>

#include "formats/hash.h"
#include "runtime/audio/counters.h"
#include "runtime/audio/loose_sounds.h"
#include "runtime/audio/mixer.h"
#include "runtime/audio/voices.h"
#include "runtime/core/bank.h"
#include "runtime/core/system.h"
#include "runtime/world/components.h"

/* One for each source. They are kept apart, as voices must stay out of the state's hash. */
static gbx_audio_playback *playbacks;
_Static_assert(sizeof(gbx_audio_playback) + sizeof(gbx_component_slot) + 8 <=
                   GBX_BYTES_PER_COMPONENT,
               "the build's RAM check must know");

struct gbx_audio_counters gbx_audio_counters;

static gbx_audio_playback *playback_of(const gbx_audio_source *source)
{
    GBX_ASSERT(source, "the actor has no AudioSource");
    return &playbacks[gbx_component_slot_of(source)->index];
}

static void mix(const gbx_audio_source *source, const gbx_clip_header *clip)
{
    gbx_sound_options options = {source->volume, source->pitch, .spatial = source->spatial,
                                 .near = source->near, .far = source->far};
    if (source->spatial) options.position = gbx_world_position(gbx_owner(source));
    gbx_mix(playback_of(source), clip->role, &options);
    playback_of(source)->loop = source->loop;
}

bool gbx_audio_play(gbx_audio_source *source)
{
    GBX_ASSERT_SIMULATING();
    gbx_audio_playback *playback = playback_of(source);
    const gbx_clip_header *clip = gbx_entry(source->clip.id, GBX_ENTRY_SOUND);
    gbx_audio_playback_stop(playback);
    if (!clip || !source->enabled || !gbx_component_is_active(source)) return false;
    mix(source, clip);
    playback->priority = (uint8_t)gbx_clamp(source->priority, 0, UINT8_MAX);
    playback->reverb = source->reverb;
    return gbx_audio_playback_start(playback, clip);
}

void gbx_audio_stop(gbx_audio_source *source)
{
    GBX_ASSERT_SIMULATING();
    gbx_audio_playback_stop(playback_of(source));
}

bool gbx_audio_is_playing(const gbx_audio_source *source)
{
    return playback_of(source)->clip && source->enabled;
}

static void enable(gbx_audio_source *source, gbx_actor self)
{
    (void)self;
    if (source->autoplay) gbx_audio_play(source);
}

static void disable(gbx_audio_source *source, gbx_actor self)
{
    (void)self;
    gbx_audio_stop(source);
}

GBX_DEFINE(gbx_audio_source, .enable = enable, .disable = disable, .end = disable);

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    (void)arena;
    gbx_spu_start();
    for (uint32_t id = 0; id < gbx_entry_count(); id++) {
        const gbx_samples_header *samples = gbx_entry(id, GBX_ENTRY_SAMPLES);
        if (samples) gbx_spu_upload(samples->address, samples + 1, samples->size);
    }
    gbx_mixer_start(settings->audio);
}

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    (void)scene;
    playbacks = GBX_ARENA_ARRAY(arena, gbx_audio_playback, gbx_audio_source_type.pool->capacity);
    gbx_set_listener(GBX_NO_ACTOR);
}

static bool leave_scene(void)
{
    gbx_loose_sounds_stop();
    gbx_voices_stop_abandoned();
    return true;
}

static void tick(void)
{
    gbx_mixer_forget_ears();
    GBX_EACH (gbx_audio_source, source) {
        gbx_audio_playback *playback = playback_of(source);
        if (!source->enabled)
            gbx_audio_playback_stop(playback);
        else if (source->was_disabled && source->autoplay && !playback->clip)
            gbx_audio_play(source);
        source->was_disabled = !source->enabled;
        if (!playback->clip) continue;
        mix(source, playback->clip);
        gbx_audio_playback_tick(playback);
    }
    gbx_loose_sounds_tick();
}

static void count(void)
{
    static gbx_voice_counts before;
    const gbx_voice_counts now = gbx_voices_count();
    gbx_audio_counters.voices = now.held;
    gbx_audio_counters.voices_started = now.started - before.started;
    gbx_audio_counters.voices_stolen = now.stolen - before.stolen;
    gbx_audio_counters.voices_denied = now.denied - before.denied;
    before = now;
}

static uint32_t hash_sources(uint32_t hash)
{
    GBX_EACH (gbx_audio_source, source) {
        const gbx_audio_playback *playback = playback_of(source);
        hash = gbx_hash_word(hash, playback->clip ? playback->position + 1 : 0);
    }
    return hash;
}

/* It starts before the systems of streams and songs, which need the SPU. */
const gbx_system gbx_audio_system = {
    .name = "audio",
    .stage = GBX_STAGE_RESOURCES,
    .start = start,
    .enter_scene = enter_scene,
    .leave_scene = leave_scene,
    .tick = {[GBX_PHASE_FINISH] = tick, [GBX_PHASE_RECORD] = gbx_voices_commit},
    .draw = count,
    .hash = hash_sources,
    .counters = &gbx_audio_counters,
    .counter_names = GBX_AUDIO_COUNTERS(GBX_COUNTER_NAME),
};
