/* Reads sectors into RAM, from interrupts. After a failure it resets the drive, and goes on from
 * the sector that failed once the other reads have had their turn. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { GBX_READ_IDLE, GBX_READ_PENDING, GBX_READ_DONE, GBX_READ_FAILED } gbx_read_state;

/** Keep it alive, and leave it alone, while it is pending. */
typedef struct gbx_cd_read {
    uint32_t first, count; /* sectors of the disc */
    uint32_t *target;
    uint32_t most_failures; /* zero never gives up */
    volatile uint32_t failures;
    volatile gbx_read_state state;
    uint32_t taken;
    struct gbx_cd_read *next;
} gbx_cd_read;

/** Set everything up to `most_failures`, and leave the rest zero. */
void gbx_cd_read_submit(gbx_cd_read *read);

/** From the start of the game. */
typedef struct {
    uint32_t reads, sectors, retries;
} gbx_cd_read_counts;

gbx_cd_read_counts gbx_cd_count_reads(void);

/** Whatever else uses the drive sets this. It must submit nothing from true until false, and then
 *  expect the drive in any mode and at any place. It may be called from an interrupt. */
extern void (*gbx_cd_lend_drive)(bool lent);
