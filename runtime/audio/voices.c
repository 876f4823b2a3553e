#include "runtime/audio/voices.h"

#include <stddef.h>

#include "runtime/psx/system.h"

/* A handle is a serial number, with the voice's number below it. */
enum { NUMBER_BITS = 5, NUMBER_MASK = (1 << NUMBER_BITS) - 1 };

typedef struct {
    gbx_voice handle; /* zero while it is free */
    int32_t priority;
    uint32_t since; /* the serial number at which it was taken */
    uint32_t *times_stolen;
} voice_slot;

static voice_slot slots[GBX_SPU_VOICES];
static uint32_t serial;
static gbx_voice_counts counts;

/* The numbers of the voices that were given up, in that order, as a ring. */
static struct {
    uint32_t taken, added;
    uint8_t numbers[1 << NUMBER_BITS];
} free_voices;

static uint32_t number_of(gbx_voice voice)
{
    return voice & NUMBER_MASK;
}

bool gbx_voice_is_held(gbx_voice voice)
{
    return voice && slots[number_of(voice)].handle == voice;
}

static voice_slot *free_the_longest(void)
{
    if (counts.started < GBX_SPU_VOICES) return &slots[counts.started]; /* never used */
    return &slots[free_voices.numbers[free_voices.taken++ & NUMBER_MASK]];
}

static voice_slot *least_wanted(void)
{
    voice_slot *least = slots;
    for (voice_slot *slot = slots + 1; slot != slots + GBX_SPU_VOICES; slot++)
        if (slot->priority < least->priority ||
            (slot->priority == least->priority && (int32_t)(slot->since - least->since) < 0))
            least = slot;
    return least;
}

static gbx_voice take(const gbx_spu_note *note, int32_t priority, uint32_t *times_stolen)
{
    voice_slot *slot = counts.held < GBX_SPU_VOICES ? free_the_longest() : least_wanted();
    if (!slot->handle) {
        counts.held++;
    } else if (slot->priority <= priority) {
        counts.stolen++;
        if (slot->times_stolen) ++*slot->times_stolen;
    } else {
        counts.denied++;
        return 0;
    }
    const uint32_t number = (uint32_t)(slot - slots);
    serial++;
    *slot = (voice_slot){1U << 31 | serial << NUMBER_BITS | number, priority, serial, times_stolen};
    counts.started++;
    gbx_spu_key_on(number, note);
    return slot->handle;
}

gbx_voice gbx_voice_start(const gbx_spu_note *note, int32_t priority, uint32_t *times_stolen)
{
    bool were_on = gbx_interrupts_off();
    gbx_voice voice = take(note, priority, times_stolen);
    gbx_interrupts_restore(were_on);
    return voice;
}

static void give_up(gbx_voice voice, bool lift_key)
{
    bool were_on = gbx_interrupts_off();
    if (gbx_voice_is_held(voice)) {
        slots[number_of(voice)].handle = 0;
        free_voices.numbers[free_voices.added++ & NUMBER_MASK] = (uint8_t)number_of(voice);
        counts.held--;
        if (lift_key) gbx_spu_key_off(number_of(voice));
    }
    gbx_interrupts_restore(were_on);
}

void gbx_voice_stop(gbx_voice voice)
{
    give_up(voice, true);
}

void gbx_voice_abandon(gbx_voice voice)
{
    give_up(voice, false);
}

void gbx_voices_commit(void)
{
    bool were_on = gbx_interrupts_off();
    gbx_spu_commit();
    gbx_interrupts_restore(were_on);
}

void gbx_voices_stop_abandoned(void)
{
    bool were_on = gbx_interrupts_off();
    for (uint32_t number = 0; number < GBX_SPU_VOICES; number++)
        if (!slots[number].handle) gbx_spu_key_off(number);
    gbx_spu_commit();
    gbx_interrupts_restore(were_on);
}

void gbx_voice_set_volume(gbx_voice voice, uint16_t left, uint16_t right)
{
    bool were_on = gbx_interrupts_off();
    if (gbx_voice_is_held(voice)) gbx_spu_set_volume(number_of(voice), left, right);
    gbx_interrupts_restore(were_on);
}

void gbx_voice_set_pitch(gbx_voice voice, uint16_t pitch)
{
    bool were_on = gbx_interrupts_off();
    if (gbx_voice_is_held(voice)) gbx_spu_set_pitch(number_of(voice), pitch);
    gbx_interrupts_restore(were_on);
}

void gbx_voice_set_repeat_address(gbx_voice voice, uint32_t address)
{
    bool were_on = gbx_interrupts_off();
    if (gbx_voice_is_held(voice)) gbx_spu_set_repeat_address(number_of(voice), address);
    gbx_interrupts_restore(were_on);
}

gbx_voice_counts gbx_voices_count(void)
{
    bool were_on = gbx_interrupts_off();
    gbx_voice_counts now = counts;
    gbx_interrupts_restore(were_on);
    return now;
}
