/* Start-up, interrupts, time and memory. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "runtime/core/arena.h"

/** One cycle a load instead of six. It belongs to the running phase of the frame, and holds
 *  nothing across a user's hook. */
#define GBX_SCRATCHPAD ((uint32_t *)0x1F800000)

typedef enum {
    GBX_IRQ_VBLANK,
    GBX_IRQ_GPU,
    GBX_IRQ_CD,
    GBX_IRQ_DMA,
    GBX_IRQ_ALARM,
    GBX_IRQ_SCANLINES,
    GBX_IRQ_CYCLES,
    GBX_IRQ_PAD,
    GBX_IRQ_SERIAL,
    GBX_IRQ_SPU,
    GBX_IRQ_COUNT,
} gbx_irq;

/** Stops whatever the last program left running: interrupts, DMA and sound. Restarts the timers. */
void gbx_psx_silence(void);

/** Guards the stack and enables interrupts. Returns the RAM between the image and the stack. */
gbx_arena gbx_psx_start(void);

/** Handlers run on their own stack with interrupts off, and touch neither GTE nor scratchpad. */
void gbx_irq_listen(gbx_irq irq, void (*handler)(void));

/** For a handler: where the program was. */
uint32_t gbx_interrupted_address(void);

/** What handlers have taken since start-up. It wraps. */
extern uint32_t gbx_interrupt_cycles;

/** Returns whether they were on, for gbx_interrupts_restore. */
bool gbx_interrupts_off(void);
void gbx_interrupts_restore(bool were_on);

/** CPU cycles since start-up; it wraps after two minutes. It must be read at least every five
 *  frames, which the VBlank handler sees to. */
uint32_t gbx_cycles(void);

/** Asserts that the stack has stayed within its bounds. */
void gbx_check_stack(void);

/** The most bytes that the stack has held since the first call. Slow. */
uint32_t gbx_stack_depth(void);
