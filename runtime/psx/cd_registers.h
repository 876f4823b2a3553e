/* The CD drive's four registers mean different things in each of their banks. */
#pragma once

#include "runtime/psx/registers.h"

#define CD_STATUS IO8(0x800)
#define CD_BANK IO8(0x800)
#define CD_RESULT IO8(0x801)

enum { CD_BANK_COMMANDS, CD_BANK_INTERRUPTS };

/* In CD_BANK_COMMANDS. */
#define CD_COMMAND IO8(0x801)
#define CD_PARAMETER IO8(0x802)
#define CD_REQUEST IO8(0x803)

/* In CD_BANK_INTERRUPTS. */
#define CD_INTERRUPT_MASK IO8(0x802)
#define CD_INTERRUPT_FLAGS IO8(0x803)

enum {
    CD_STATUS_HAS_RESULT = 1 << 5,
    CD_STATUS_HAS_DATA = 1 << 6,
    CD_STATUS_BUSY = 1 << 7,
    CD_REQUEST_DATA = 1 << 7,
    CD_RESPONSE_MASK = 0x07,
    CD_ACKNOWLEDGE_ALL = 0x1F,
    CD_MODE_DOUBLE_SPEED = 1 << 7,
    CD_SECTORS_PER_SECOND = 75,
    CD_LEAD_IN_SECTORS = 150,
};

typedef enum {
    CD_NO_RESPONSE,
    CD_SECTOR_READY,
    CD_COMPLETE,
    CD_ACKNOWLEDGED,
    CD_DATA_END,
    CD_ERROR,
} cd_response;

typedef enum {
    CD_GET_STATUS = 0x01,
    CD_SET_LOCATION = 0x02,
    CD_READ = 0x06,
    CD_PAUSE = 0x09,
    CD_INITIALIZE = 0x0A,
    CD_SET_MODE = 0x0E,
} cd_command;
