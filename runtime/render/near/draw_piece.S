/* Writes a piece's packet, in whatever layout its batch has, and links it. */
#include "runtime/render/near/split_assembly.h"

    .section .text.hot.5_split.5, "ax"

#define slot $v1
#define packet $v0
#define link $t9
#define command $t8
#define at_a $t4 /* where each corner's position goes, in the GPU's order */
#define at_b $t5
#define at_d $t6
#define at_c $t7

#define TEXTURED_TO_SIGN 5 /* shifts GP0_TEXTURED in a command word to the sign bit */
#define GOURAUD_TO_SIGN 3
#define QUAD_SHIFT 27
#define RESET_WINDOW 0xE200

.macro write_texels uv, place
    srl   \uv, GBX_UV_BITS
    sb    \uv, 4(\place)
    srl   \uv, 16
    sb    \uv, 5(\place)
.endm

.macro load_four field
    lw    $t0, \field(corner_a)
    lw    $t1, \field(corner_b)
    lw    $t2, \field(corner_d)
    lw    $t3, \field(corner_c)
.endm

function gbx_draw_piece
    lui   splitter, SCRATCHPAD_HIGH
    lw    farthest, 16($sp)
    lw    nearest, 16($sp)
    .size gbx_draw_piece, . - gbx_draw_piece

/* With `nearest` and `farthest`. */
function gbx_draw_whole_piece
    lbu   $at, SPLITTER_DECALS(splitter)
    lw    $t1, SPLITTER_SLOT_SHIFT(splitter)
    beqz  $at, draw_at_depth
    lw    $t2, SPLITTER_SLOT_BIAS(splitter)
    move  farthest, nearest
draw_at_depth:
    srav  slot, farthest, $t1
    addu  slot, $t2
    sltiu $at, slot, LAST_SLOT + 1
    beqz  $at, clamp_slot
    lw    $t0, SPLITTER_SLOTS(splitter)
in_table:
    sll   slot, 2
    addu  slot, $t0
    lw    $t1, SPLITTER_WINDOW(splitter)
    lw    command, SPLITTER_COMMAND(splitter)
    lw    at_c, SPLITTER_CORNER_BYTES(splitter)
    lw    $t0, SPLITTER_TRIANGLES_LEFT(splitter)
    lw    packet, SPLITTER_NEXT_PACKET(splitter)
    lw    link, 0(slot)
    xor   $t2, corner_c, corner_d
    sltu  $t2, $zero, $t2 /* one for a quad */
    subu  $t0, $t2
    blez  $t0, gbx_drop_piece
    addiu $t0, -1
    sw    $t0, SPLITTER_TRIANGLES_LEFT(splitter)
    beqz  $t1, 1f
    addiu at_a, packet, 8
    sw    $t1, 4(packet)
    addiu at_a, 4
1:  addu  at_b, at_a, at_c
    addu  at_d, at_b, at_c
    bnez  $t2, 1f
    addu  at_c, at_d
    move  at_c, at_d
1:  sll   $t2, QUAD_SHIFT
    or    command, $t2
    sll   $at, command, GOURAUD_TO_SIGN
    lw    $t0, VERTEX_COLOR(corner_a)
    bgez  $at, 1f
    lw    $t1, VERTEX_COLOR(corner_b)
    lw    $t2, VERTEX_COLOR(corner_d)
    lw    $t3, VERTEX_COLOR(corner_c)
    sw    $t1, -4(at_b)
    sw    $t2, -4(at_d)
    sw    $t3, -4(at_c)
1:  or    $t0, command
    sw    $t0, -4(at_a)
    load_four VERTEX_XY
    sw    $t0, 0(at_a)
    sw    $t1, 0(at_b)
    sw    $t2, 0(at_d)
    sll   $at, command, TEXTURED_TO_SIGN
    bgez  $at, 1f
    sw    $t3, 0(at_c)
    lw    $t0, SPLITTER_PALETTE(splitter)
    lw    $t1, SPLITTER_PAGE(splitter)
    sw    $t0, 4(at_a)
    sw    $t1, 4(at_b)
    load_four VERTEX_UV
    write_texels $t0, at_a
    write_texels $t1, at_b
    write_texels $t2, at_d
    write_texels $t3, at_c
    addiu at_c, 4
1:  lw    $at, SPLITTER_WINDOW(splitter)
    sw    packet, 0(slot)
    beqz  $at, 1f
    lui   $at, RESET_WINDOW
    sw    $at, 4(at_c)
    addiu at_c, 4
1:  subu  $at, at_c, packet
    sll   $at, 22
    or    link, $at
    sw    link, 0(packet)
    addiu at_c, 4
    jr    $ra
    sw    at_c, SPLITTER_NEXT_PACKET(splitter)

clamp_slot:
    bltz  slot, in_table
    move  slot, $zero
    b     in_table
    li    slot, LAST_SLOT
    .size gbx_draw_whole_piece, . - gbx_draw_whole_piece
