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

/* (normals, count, lit, in_trios) */
function gbx_light_shades
    sll   $a1, 2 /* from a normal to its colour */
    addu  $v1, $a0, $a1
    beqz  $a3, one_by_one
    sll   $a3, 2
    addu  $a3, $a0
    lw    $t6, 0($v1)
    load_normals
    give_normals
1:  mtc2  $t6, COLOR
    addiu $a0, 12
    addu  $v0, $a0, $a1
    LIGHT_THREE
    lw    $t6, 0($v0)
    addiu $a2, 12
    load_normals
    swc2  RGB0, -12($a2)
    give_normals
    swc2  RGB1, -8($a2)
    bne   $a0, $a3, 1b
    swc2  RGB2, -4($a2)

one_by_one:
    beq   $a0, $v1, 2f
    addu  $a1, $a0
    lw    $t0, 0($a0)
    lw    $t2, 0($a1)
    sll   $t1, $t0, 8
1:  mtc2  $t0, V0_XY
    mtc2  $t1, V0_Z
    mtc2  $t2, COLOR
    addiu $a0, 4
    addiu $a1, 4
    LIGHT_ONE
    lw    $t0, 0($a0)
    lw    $t2, 0($a1)
    sll   $t1, $t0, 8
    addiu $a2, 4
    bne   $a0, $v1, 1b
    swc2  RGB2, -4($a2)
2:  jr    $ra
    nop
    .size gbx_light_shades, . - gbx_light_shades
