/* The loops that light a chunk's shades. chunk_loop.S says what shapes them. */
#include "runtime/psx/gte_assembly.h"

    .set noreorder
    .set noat
    .section .text.hot.3_lit, "ax"

.macro load_normals
    lw    $t0, 0($a0)
    lw    $t1, 4($a0)
    lw    $t2, 8($a0)
    sll   $t3, $t0, 8
    sll   $t4, $t1, 8
    sll   $t5, $t2, 8
.endm

.macro give_normals
    mtc2  $t0, V0_XY
    mtc2  $t3, V0_Z
    mtc2  $t1, V1_XY
    mtc2  $t4, V1_Z
    mtc2  $t2, V2_XY
    mtc2  $t5, V2_Z
.endm

function gbx_light_one_color
    load_normals
    sll   $a1, 2
    addu  $a1, $a0
    lwc2  COLOR, 0($a1)
    give_normals
    nop
    nop
1:  LIGHT_THREE
    addiu $a0, 12
    addiu $a2, 12
    load_normals
    swc2  RGB0, -12($a2)
    give_normals
    swc2  RGB1, -8($a2)
    bne   $a0, $a1, 1b
    swc2  RGB2, -4($a2)
    jr    $ra
    nop
    .size gbx_light_one_color, . - gbx_light_one_color

.macro load_shade
    lw    $t0, 0($a0)
    lw    $t2, 0($a3)
    sll   $t1, $t0, 8
.endm

function gbx_light_many_colors
    sll   $a1, 2
    addu  $a1, $a0
    move  $a3, $a1
    load_shade
1:  mtc2  $t0, V0_XY
    mtc2  $t1, V0_Z
    mtc2  $t2, COLOR
    addiu $a0, 4
    addiu $a3, 4
    LIGHT_ONE
    load_shade
    addiu $a2, 4
    bne   $a0, $a1, 1b
    swc2  RGB2, -4($a2)
    jr    $ra
    nop
    .size gbx_light_many_colors, . - gbx_light_many_colors
