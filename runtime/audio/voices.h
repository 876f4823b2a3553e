/* The 24 voices, shared by effects and songs. Any of this may be called from an interrupt. Who has
 * a voice depends on timing, so the simulation must never learn it. */
#pragma once

#include "runtime/psx/spu.h"

/** Zero is none. It goes stale when the voice is stolen or given up, and then does nothing. */
typedef uint32_t gbx_voice;

/** Takes the voice that has been free the longest. With none free it steals the one of the lowest
 *  priority, and of those the oldest, unless that outranks this note: then it returns zero.
 *  `times_stolen`, if any, is raised when the voice is stolen in turn. */
gbx_voice gbx_voice_start(const gbx_spu_note *note, int32_t priority, uint32_t *times_stolen);

/** Gives the voice up, and lets its envelope's release end the note. */
void gbx_voice_stop(gbx_voice voice);

/** Gives the voice up, and lets its sample play to the end. */
void gbx_voice_abandon(gbx_voice voice);

/** Starts and stops are heard from here on, all together. */
void gbx_voices_commit(void);

void gbx_voices_stop_abandoned(void);

bool gbx_voice_is_held(gbx_voice voice);
void gbx_voice_set_volume(gbx_voice voice, uint16_t left, uint16_t right);
void gbx_voice_set_pitch(gbx_voice voice, uint16_t pitch);
void gbx_voice_set_repeat_address(gbx_voice voice, uint32_t address);

/** All but `held` count from the start of the game. */
typedef struct {
    uint32_t held, started, stolen, denied;
} gbx_voice_counts;

gbx_voice_counts gbx_voices_count(void);
