/* The entry point and the exception handler. Nothing here trusts the state that a BIOS left. */
#include "runtime/psx/cpu.h"

    .set noreorder

    .section .text.gbx_entry_point, "ax"
    .globl gbx_entry_point
    .type gbx_entry_point, @function
gbx_entry_point:
    li    $t0, STATUS_GTE_ON        /* and interrupts off, and exceptions to the vector in RAM */
    mtc0  $t0, COP0_STATUS
    mtc0  $zero, COP0_CAUSE
    mtc0  $zero, COP0_BREAKPOINTS
    la    $sp, gbx_stack_top

    /* The vector and the cache are changed from uncached addresses. */
    la    $t0, uncached
    li    $t1, UNCACHED
    or    $t0, $t1
    jr    $t0
    nop
uncached:
    la    $t0, vector
    lw    $t2, 0($t0)
    lw    $t3, 4($t0)
    lw    $t4, 8($t0)
    sw    $t2, EXCEPTION_VECTOR($t1)
    sw    $t3, EXCEPTION_VECTOR + 4($t1)
    sw    $t4, 0($t1)               /* or a call through a null pointer would run into the vector */
    flush_instruction_cache
    la    $t0, cached
    jr    $t0
    nop
cached:
    jal   gbx_psx_silence           /* before .bss is cleared: a stray DMA may still be writing */
    nop
    la    $t0, gbx_bss_start
    la    $t1, gbx_bss_end
1:  addiu $t0, 4
    bne   $t0, $t1, 1b
    sw    $zero, -4($t0)
    j     gbx_main
    nop

vector:
    j     exception
    nop
    break                           /* goes to address zero */
    .size gbx_entry_point, . - gbx_entry_point

/* Saves what a C function may change, on a stack of its own. Handlers leave the GTE alone. */
#define SAVED at, v0, v1, a0, a1, a2, a3, t0, t1, t2, t3, t4, t5, t6, t7, t8, t9, ra, sp
#define FRAME_BYTES 104
#define ARGUMENT_BYTES 16

    .section .text.gbx_exception, "ax"
    .set noat
    .type exception, @function
exception:
    la    $k0, gbx_interrupt_stack + INTERRUPT_STACK_BYTES - FRAME_BYTES
    .set  offset, ARGUMENT_BYTES
    .irp  register, SAVED
    sw    $\register, offset($k0)
    .set  offset, offset + 4
    .endr
    mfhi  $t0
    mflo  $t1
    sw    $t0, offset($k0)
    sw    $t1, offset + 4($k0)

    mfc0  $a0, COP0_CAUSE
    mfc0  $a1, COP0_EXCEPTION_PC
    move  $a2, $ra
    move  $a3, $sp
    jal   gbx_handle_exception
    move  $sp, $k0

    move  $k1, $v0
    move  $k0, $sp
    lw    $t0, offset($k0)
    lw    $t1, offset + 4($k0)
    mthi  $t0
    mtlo  $t1
    .set  offset, ARGUMENT_BYTES
    .irp  register, SAVED
    lw    $\register, offset($k0)
    .set  offset, offset + 4
    .endr
    jr    $k1
    rfe
    .size exception, . - exception

    .section .bss.gbx_interrupt_stack, "aw", @nobits
    .balign 8
    .globl gbx_interrupt_stack
gbx_interrupt_stack:
    .space INTERRUPT_STACK_BYTES
