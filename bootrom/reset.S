/* Greybox's boot ROM starts an executable or a disc in an emulator. It offers a game no BIOS
 * routines, so it starts only games that need none. */
#include "runtime/psx/cpu.h"

/* Below any executable, which loads at 0x80010000 or above. */
#define ROM_STACK 0x8000FF00
#define STATUS_ROM_VECTORS 0x00400000

    .set noreorder

    .section .reset, "ax"
    .globl reset
    .type reset, @function
reset:
    li    $t0, STATUS_ROM_VECTORS
    mtc0  $t0, COP0_STATUS
    li    $sp, ROM_STACK
    flush_instruction_cache
    jal   rom_set_up_memory
    nop
    jal   rom_before_boot
    nop
    j     loader_hook
    nop
    .size reset, . - reset

    .section .exception, "ax"
1:  b     1b
    nop

    .section .loader_hook, "ax"
loader_hook:
    nop
    nop
    j     rom_boot_disc             /* reached when the emulator was given no executable */
    nop

/* rom_start_game(entry, global pointer, stack) */
    .text
    .globl rom_start_game
    .type rom_start_game, @function
rom_start_game:
    flush_instruction_cache
    move  $gp, $a1
    jr    $a0
    move  $sp, $a2
    .size rom_start_game, . - rom_start_game
