#include <greybox/audio.h>
#include <greybox/impact.h>
#include <greybox/math.h>
#include <greybox/time.h>

#include "formats/hash.h"
#include "runtime/core/bank.h"
#include "runtime/core/system.h"
#include "runtime/world/components.h"

GBX_DEFINE(gbx_impact_sounds);

static gbx_sound built_in[GBX_MATERIAL_METAL + 1];

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    (void)arena;
    (void)settings;
    for (uint32_t id = 0; id < gbx_entry_count(); id++) {
        const gbx_clip_header *clip = gbx_entry(id, GBX_ENTRY_SOUND);
        if (clip && clip->material) built_in[clip->material].id = (uint16_t)id;
    }
}

static void play(const gbx_impact_sounds *sounds, const gbx_impact *impact, uint8_t material)
{
    const gbx_sound chosen[] = {{0}, sounds->soft, sounds->wood, sounds->metal};
    /* No two knocks are quite alike, and the game's random numbers are left alone. */
    uint32_t noise = gbx_hash_word(gbx_ticks(), (uint32_t)(impact->point.x + impact->point.z));
    const gbx_sound_options options = {.volume =
                                           gbx_mul(sounds->volume, gbx_sqrt(impact->loudness)),
                                       .pitch = GBX_FX(0.92) + (gbx_fixed)(noise % GBX_FX(0.16)),
                                       .priority = sounds->priority,
                                       .spatial = true,
                                       .position = impact->point,
                                       .near = sounds->near,
                                       .far = sounds->far};
    if (options.volume > 0)
        gbx_play_sound(chosen[material].id ? chosen[material] : built_in[material], &options);
}

static void tick(void)
{
    const gbx_impact_sounds *sounds = gbx_component_first(&gbx_impact_sounds_type);
    while (sounds && !gbx_component_is_active(sounds)) sounds = gbx_component_next(sounds);
    uint32_t count;
    const gbx_impact *impacts = gbx_impacts(&count);
    for (const gbx_impact *impact = impacts; sounds && impact != impacts + count; impact++) {
        play(sounds, impact, impact->material);
        if (impact->other_material != impact->material)
            play(sounds, impact, impact->other_material);
    }
}

const gbx_system gbx_impact_sounds_system = {
    .name = "impact_sounds",
    .stage = GBX_STAGE_LATE,
    .start = start,
    .tick = {[GBX_PHASE_LATE] = tick},
};
