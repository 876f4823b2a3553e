/* The sound processor. Addresses are bytes of sound RAM, in whole blocks. Call whatever concerns a
 * voice with interrupts off, as runtime/audio/voices.h does. */
#pragma once

#include <stdbool.h>

#include "formats/sound.h"

enum { GBX_SPU_VOICES = 24, GBX_SPU_FULL_VOLUME = 0x3FFF };

/** At full level at once and until the key is let go, then gone in 6 ms. */
#define GBX_SPU_PLAIN_ENVELOPE 0x1FC700FFU

typedef struct {
    uint32_t address;
    uint32_t repeat_address; /* its loop, or GBX_SOUND_RAM_SILENCE */
    uint32_t envelope;       /* the hardware's ADSR word */
    uint16_t pitch, left, right;
    bool reverb;
} gbx_spu_note;

/** Parks every voice on the silent block, and unmutes. */
void gbx_spu_start(void);

/** Waits until it is done. It may write up to 48 bytes more, so upload from low to high. */
void gbx_spu_upload(uint32_t address, const void *blocks, uint32_t size);

/** Clears the preset's work area, so call it after the uploads. */
void gbx_spu_start_reverb(gbx_reverb preset);

/** These volumes reach twice GBX_SPU_FULL_VOLUME. */
void gbx_spu_set_reverb_volume(uint16_t volume);
void gbx_spu_set_cd_volume(uint16_t left, uint16_t right);

/** Keys go down and up together, at the next gbx_spu_commit. */
void gbx_spu_key_on(uint32_t voice, const gbx_spu_note *note);
void gbx_spu_key_off(uint32_t voice);
void gbx_spu_commit(void);

void gbx_spu_set_volume(uint32_t voice, uint16_t left, uint16_t right);
void gbx_spu_set_pitch(uint32_t voice, uint16_t pitch);
void gbx_spu_set_repeat_address(uint32_t voice, uint32_t address);
