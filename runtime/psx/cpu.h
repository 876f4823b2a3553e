/* The system coprocessor's registers. Shared with assembly. */
#pragma once

#define COP0_BREAKPOINTS $7
#define COP0_STATUS $12
#define COP0_CAUSE $13
#define COP0_EXCEPTION_PC $14

#define STATUS_INTERRUPTS_ON 0x00000001
#define STATUS_HARDWARE_INTERRUPTS 0x00000400
#define STATUS_ISOLATE_CACHE 0x00010000
#define STATUS_GTE_ON 0x40000000

#define CACHE_CONTROL 0xFFFE0130
#define CACHE_TAG_TEST 0x00000804 /* stores reach the instruction cache's tags */
#define CACHE_NORMAL 0x0001E988   /* instruction cache and scratchpad on */
#define CACHE_BYTES 4096
#define CACHE_LINE_BYTES 16

#define UNCACHED 0xA0000000
#define EXCEPTION_VECTOR 0x80
#define INTERRUPT_STACK_BYTES 2048

#ifdef __ASSEMBLER__
// clang-format off

/* Empties the instruction cache. It must run from uncached memory, with interrupts off. */
.macro flush_instruction_cache
    mfc0  $t3, COP0_STATUS
    li    $t0, CACHE_CONTROL
    li    $t1, CACHE_TAG_TEST
    sw    $t1, 0($t0)
    li    $t1, STATUS_ISOLATE_CACHE
    or    $t1, $t3
    mtc0  $t1, COP0_STATUS
    li    $t2, CACHE_BYTES - CACHE_LINE_BYTES
    nop
1:  sw    $zero, 0($t2)
    bnez  $t2, 1b
    addiu $t2, -CACHE_LINE_BYTES
    mtc0  $t3, COP0_STATUS
    li    $t1, CACHE_NORMAL
    sw    $t1, 0($t0)
.endm

// clang-format on
#endif
