/* The SPU's registers, besides those that start-up silences. All are 16 bits wide, and an address
 * in sound RAM counts eight bytes. */
#pragma once

#include "runtime/psx/registers.h"

typedef struct {
    uint16_t left, right, pitch, start, envelope_low, envelope_high, level, repeat;
} spu_voice;

/** A bit for each voice. */
typedef struct {
    uint16_t low, high;
} spu_voice_set;

#define SPU_VOICE(number) ((volatile spu_voice *)(IO_BASE + 0xC00) + (number))
#define SPU_VOICE_SET(offset) ((volatile spu_voice_set *)(IO_BASE + (offset)))
#define SPU_KEY_ON SPU_VOICE_SET(0xD88)
#define SPU_KEY_OFF SPU_VOICE_SET(0xD8C)
#define SPU_MODULATED SPU_VOICE_SET(0xD90)
#define SPU_NOISY SPU_VOICE_SET(0xD94)
#define SPU_REVERBERATING SPU_VOICE_SET(0xD98)
#define SPU_REVERB_START IO16(0xDA2)
#define SPU_STATUS IO16(0xDAE)
#define SPU_CD_VOLUME_LEFT IO16(0xDB0)
#define SPU_CD_VOLUME_RIGHT IO16(0xDB2)
#define SPU_REVERB_SETTING(number) IO16(0xDC0 + 2 * (number))
#define SPU_BUS_TIMING IO32(0x014)

enum {
    SPU_CD_ON = 1 << 0,
    SPU_TRANSFER_STOPPED = 0 << 4,
    SPU_TRANSFER_DMA_WRITE = 2 << 4,
    SPU_TRANSFER_MODE = 3 << 4,
    SPU_REVERB_ON = 1 << 7,
    SPU_UNMUTED = 1 << 14,
    SPU_ON = 1 << 15,
    SPU_STATUS_TRANSFERRING = 1 << 10,
    SPU_TRANSFER_NORMAL = 2 << 1,
    SPU_USUAL_BUS_TIMING = 0x200931E1,
    SPU_ADDRESS_UNIT = 8,
    SPU_FIFO_WORDS = 16,
    SPU_REVERB_SETTING_COUNT = 32,
    SPU_CYCLES_A_SAMPLE = 768,
};
