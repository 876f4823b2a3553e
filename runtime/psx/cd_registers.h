/* The CD drive's four registers mean different things in each of their banks. */
#pragma once

#include "runtime/psx/cd_commands.h"
#include "runtime/psx/registers.h"

#define CD_STATUS IO8(0x800)
#define CD_BANK IO8(0x800)
#define CD_RESULT IO8(0x801)
#define CD_BUS_TIMING IO32(0x018)
#define CD_COMMON_DELAY IO32(0x020)

enum { CD_BANK_COMMANDS, CD_BANK_INTERRUPTS, CD_BANK_LEFT, CD_BANK_RIGHT };

/* In CD_BANK_COMMANDS. */
#define CD_COMMAND IO8(0x801)
#define CD_PARAMETER IO8(0x802)
#define CD_REQUEST IO8(0x803)

/* In CD_BANK_INTERRUPTS. */
#define CD_INTERRUPT_MASK IO8(0x802)
#define CD_INTERRUPT_FLAGS IO8(0x803)

/* In CD_BANK_LEFT. */
#define CD_LEFT_TO_LEFT IO8(0x802)
#define CD_LEFT_TO_RIGHT IO8(0x803)

/* In CD_BANK_RIGHT. */
#define CD_RIGHT_TO_RIGHT IO8(0x801)
#define CD_RIGHT_TO_LEFT IO8(0x802)
#define CD_SOUND_CONTROL IO8(0x803)

enum {
    CD_STATUS_HAS_RESULT = 1 << 5,
    CD_STATUS_HAS_DATA = 1 << 6,
    CD_STATUS_BUSY = 1 << 7,
    CD_REQUEST_DATA = 1 << 7,
    CD_RESPONSE_MASK = 0x07,
    CD_ACKNOWLEDGE_ALL = 0x1F,
    CD_CLEAR_PARAMETERS = 1 << 6,
    CD_FULL_VOLUME = 0x80,
    CD_APPLY_VOLUMES = 1 << 5,
    CD_USUAL_BUS_TIMING = 0x20943,
    CD_USUAL_COMMON_DELAY = 0x1325,
};
