/* The console's registers. The reference for every name and bit is psx-spx. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define IO_BASE 0x1F801000U
#define IO8(offset) (*(volatile uint8_t *)(IO_BASE + (offset)))
#define IO16(offset) (*(volatile uint16_t *)(IO_BASE + (offset)))
#define IO32(offset) (*(volatile uint32_t *)(IO_BASE + (offset)))

/** What DMA and the GPU's lists take for an address. */
static inline uint32_t physical(const volatile void *pointer)
{
    return (uint32_t)(uintptr_t)pointer & 0xFFFFFF;
}

/* Interrupts. Writing zero to a bit of the status acknowledges it. */

#define IRQ_STATUS IO32(0x070)
#define IRQ_MASK IO32(0x074)

/* DMA */

typedef struct {
    uint32_t address, blocks, control, unused;
} dma_channel;

#define DMA_CHANNEL(number) ((volatile dma_channel *)(IO_BASE + 0x080) + (number))
#define DMA_PRIORITIES IO32(0x0F0)
#define DMA_INTERRUPTS IO32(0x0F4)

enum { DMA_GPU = 2, DMA_CD = 3, DMA_SPU = 4, DMA_ORDERING_TABLE = 6, DMA_CHANNEL_COUNT = 7 };

enum {
    DMA_FROM_RAM = 1 << 0,
    DMA_BACKWARDS = 1 << 1,
    DMA_IN_BLOCKS = 1 << 9,
    DMA_LINKED_LIST = 2 << 9,
    DMA_BUSY = 1 << 24,
    DMA_START_NOW = 1 << 28,
};

#define DMA_DEFAULT_PRIORITIES 0x07654321U
#define DMA_ENABLE(channel) (8U << 4 * (channel))
#define DMA_ACKNOWLEDGE_ALL 0x7F000000U

/* Root counters. Writing a mode resets the count. */

typedef struct {
    uint32_t value, mode, target, unused;
} root_counter;

#define ROOT_COUNTER(number) ((volatile root_counter *)(IO_BASE + 0x100) + (number))

enum { COUNTER_ALARM, COUNTER_SCANLINES, COUNTER_CYCLES };

enum {
    COUNTER_FREE_RUNNING = 0,
    COUNTER_RESET_AT_TARGET = 1 << 3,
    COUNTER_IRQ_AT_TARGET = 1 << 4,
    COUNTER_IRQ_REPEATS = 1 << 6,
    COUNTER_COUNTS_PIXELS = 1 << 8,    /* counter 0 only */
    COUNTER_COUNTS_SCANLINES = 1 << 8, /* counter 1 only */
};

/* The serial bus of pads and memory cards */

#define BUS_DATA IO8(0x040)
#define BUS_STATUS IO32(0x044)
#define BUS_MODE IO16(0x048)
#define BUS_CONTROL IO16(0x04A)
#define BUS_BAUD IO16(0x04E)

enum { BUS_HAS_BYTE = 1 << 1, BUS_ACKNOWLEDGING = 1 << 7, BUS_IRQ = 1 << 9 };
enum { BUS_MODE_8_BITS = 3 << 2 | 1 }; /* no parity, and BUS_BAUD as it is */

enum {
    BUS_CAN_SEND = 1 << 0,
    BUS_SELECT = 1 << 1,
    BUS_CLEAR_IRQ = 1 << 4,
    BUS_RESET = 1 << 6,
    BUS_IRQ_ON_ACKNOWLEDGE = 1 << 12,
    BUS_SECOND_PORT = 1 << 13,
};

/* GPU */

#define GPU_GP0 IO32(0x810)
#define GPU_GP1 IO32(0x814)
#define GPU_STATUS IO32(0x814)

enum {
    GPU_STATUS_IRQ = 1 << 24,
    GPU_STATUS_READY_FOR_COMMAND = 1 << 26,
};

enum {
    GP1_RESET = 0x00 << 24,
    GP1_CLEAR_FIFO = 0x01 << 24,
    GP1_ACKNOWLEDGE_IRQ = 0x02 << 24,
    GP1_DISPLAY_ON = 0x03 << 24,
    GP1_DMA_TO_GP0 = 0x04 << 24 | 2,
    GP1_DISPLAY_START = 0x05 << 24,
    GP1_HORIZONTAL_RANGE = 0x06 << 24,
    GP1_VERTICAL_RANGE = 0x07 << 24,
    GP1_DISPLAY_MODE = 0x08 << 24,
};

enum {
    MODE_WIDTH_256 = 0,
    MODE_WIDTH_320 = 1,
    MODE_WIDTH_512 = 2,
    MODE_WIDTH_640 = 3,
    MODE_480_LINES = 1 << 2,
    MODE_PAL = 1 << 3,
    MODE_INTERLACED = 1 << 5,
    MODE_WIDTH_368 = 1 << 6,
};

/* SPU */

#define SPU_MAIN_VOLUME_LEFT IO16(0xD80)
#define SPU_MAIN_VOLUME_RIGHT IO16(0xD82)
#define SPU_REVERB_VOLUME_LEFT IO16(0xD84)
#define SPU_REVERB_VOLUME_RIGHT IO16(0xD86)
#define SPU_TRANSFER_ADDRESS IO16(0xDA6)
#define SPU_TRANSFER_FIFO IO16(0xDA8)
#define SPU_CONTROL IO16(0xDAA)
#define SPU_TRANSFER_CONTROL IO16(0xDAC)

/** No wait on hardware is endless: this many polls take about a second. */
enum { POLL_LIMIT = 1 << 22 };

static inline bool wait_for_bits(const volatile uint32_t *address, uint32_t mask, uint32_t wanted)
{
    for (int32_t polls = 0; polls < POLL_LIMIT; polls++)
        if ((*address & mask) == wanted) return true;
    return false;
}

/** Stops the compiler from moving memory accesses past a register access. */
static inline void memory_barrier(void)
{
    __asm__ volatile("" ::: "memory");
}
