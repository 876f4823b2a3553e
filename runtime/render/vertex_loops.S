/* The loops that touch every vertex and shade. The same loops in C took 1.6 times as long, because
 * GCC cannot schedule around the GTE or around loads.
 *
 * Two facts shape them, and the face loops. The GTE works on while the CPU does something else. And
 * after a load from RAM, the next five or so instructions are free if they load nothing themselves
 * and do not need its result. */
#include "runtime/psx/gte_assembly.h"

    .set noreorder
    .set noat
    .section .text.hot.2_chunks.loops, "ax"

.macro load_most_of_trio offset
    lw    $t3, \offset + 12($a0)
    lw    $t0, \offset($a0)
    lw    $t1, \offset + 4($a0)
    lw    $t2, \offset + 8($a0)
.endm

.macro give_trio
    mtc2  $t0, V0_XY
    mtc2  $t3, V0_Z
    srl   $t3, 16
    mtc2  $t1, V1_XY
    mtc2  $t3, V1_Z
    mtc2  $t2, V2_XY
    mtc2  $t4, V2_Z
.endm

function gbx_project_vertices
    load_most_of_trio 0
    lw    $t4, 16($a0)
    lui   $v0, SCRATCHPAD_HIGH
    give_trio
    sll   $a1, 3
    addu  $a1, $v0
1:  PROJECT_THREE
    load_most_of_trio 20
    addiu $v0, 24
    swc2  SCREEN_XY0, -24($v0)
    swc2  DEPTH1, -20($v0)
    swc2  SCREEN_XY1, -16($v0)
    swc2  DEPTH2, -12($v0)
    swc2  SCREEN_XY2, -8($v0)
    lw    $t4, 36($a0)
    swc2  DEPTH3, -4($v0)
    give_trio
    bne   $v0, $a1, 1b
    addiu $a0, 20
    jr    $ra
    nop
    .size gbx_project_vertices, . - gbx_project_vertices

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
