/* Decides whether to drop, draw or cut each piece of a face. See splitter.h, and mesh/warp.h for
 * the measures. */
#include "runtime/render/mesh/choice_assembly.h"
#include "runtime/render/near/split_assembly.h"

/* Along the diagonal that is drawn, and along the other. */
#define drawn_change $t8
#define other_change $t9
#define drawn $t6
#define other $t7

#define pixels other /* their sum, which no edge exceeds */
#define warp $t5
#define tolerance $t4

#define MOST_WIDTH 1023 /* GP0_MAX_SPAN_X */
#define MOST_HEIGHT 511

    .section .text.hot.5_split.7, "ax"

/* Given high less low, it puts the lesser in `low`. */
.macro order low, high, change, filler:vararg
    bgez  \change, 9f
    \filler
    addu  \low, \change
    subu  \high, \change
    negu  \change
9:
.endm

/* Of the field at `offset` in the four corners, with its change along each diagonal. */
.macro find_range load, offset, low, high, drawn_span, other_span
    \load \low, \offset(corner_b)
    \load \high, \offset(corner_d)
    \load $t0, \offset(corner_a)
    \load $t1, \offset(corner_c)
    subu  \drawn_span, \high, \low
    order \low, \high, \drawn_span, subu \other_span, $t1, $t0
    order $t0, $t1, \other_span, nop
    slt   $at, $t0, \low
    beqz  $at, 8f
    slt   $at, \high, $t1
    move  \low, $t0
8:  beqz  $at, 8f
    nop
    move  \high, $t1
8:
.endm

.macro screen_length length, first, second
    lh    \length, VERTEX_XY(\first)
    lh    $t0, VERTEX_XY(\second)
    lh    $t1, VERTEX_XY + 2(\first)
    lh    $t2, VERTEX_XY + 2(\second)
    subu  \length, $t0
    absolute \length, subu $t1, $t2
    absolute $t1, nop
    slt   $at, \length, $t1
    beqz  $at, 8f
    srl   $t0, $t1, 1
    srl   $t0, \length, 1
8:  addu  \length, $t1
    subu  \length, $t0
.endm

/* corner_d may still be loading. */
function gbx_visit_piece
    lw    $t0, VERTEX_FLAGS(corner_a)
    lw    $t1, VERTEX_FLAGS(corner_b)
    lw    $t2, VERTEX_FLAGS(corner_c)
    lw    $t3, VERTEX_FLAGS(corner_d)
    and   $t0, $t1
    and   $t0, $t2
    and   $t0, $t3
    srl   $at, $t0, 1
    bnez  $at, done
    lwc2  SCREEN_XY1, VERTEX_XY(corner_b)
    beqz  $t0, cut_with_care
    find_range lw, VERTEX_Z, nearest, farthest, drawn_change, other_change
    bnez  trusted, gbx_draw_whole_piece

    lwc2  SCREEN_XY0, VERTEX_XY(corner_a)
    lwc2  SCREEN_XY2, VERTEX_XY(corner_d)
    lw    tolerance, SPLITTER_TOLERANCE(splitter)
    addu  $t3, nearest, farthest
    SCREEN_AREA
    screen_length drawn, corner_b, corner_d
    mfc2  $at, AREA
    multu drawn, drawn_change
    blez  $at, try_other_half
facing:
    screen_length other, corner_a, corner_c
    beq   corner_c, corner_d, measure_triangle
    mflo  warp
    addu  pixels, drawn
    addu  $t0, drawn_change, other_change
    srl   $t0, 2
    multu pixels, $t0
measured:
    sltiu $at, pixels, MOST_HEIGHT + 1
    beqz  $at, check_span
    mflo  $t2
within_span:
    keep_most warp, $t2, nop
    multu tolerance, $t3
    subu  $t2, farthest, nearest
    srl   $t2, 3
    mflo  $t3
    sltu  $at, $t3, warp
    beqz  $at, gbx_draw_whole_piece

/* A quad's quarters lie at other angles to the camera than it does, so the worst is assumed: that
 * its length goes with 3/8 of its whole change in depth. The nearest quarter warps the most.
 * With a warp below 7 times tolerance × nearest, all four are trusted. Above 24 times, so many cuts
 * are to come that it pays to ask whether the quad is a long one. */
    multu tolerance, nearest
    sll   $t0, $t2, 1
    addu  $t3, $t2, $t0
    beq   corner_c, corner_d, gbx_cut_piece
    li    kind, GBX_CUT_TRIANGLE
    mflo  $t2
    sll   $t0, $t2, 3
    subu  $t1, $t0, $t2
    multu pixels, $t3
    sll   $t2, $t0, 1
    addu  $t0, $t2
    mflo  $t2
    keep_most warp, $t2, nop
    sltu  trusted, warp, $t1
    sltu  $at, $t0, warp
    beqz  $at, gbx_cut_piece
    li    kind, GBX_QUARTER_QUAD
    b     gbx_cut_piece
    move  kind, $zero

done:
    jr    $ra
    nop

check_span:
    sltiu $at, pixels, MOST_WIDTH + 1
    beqz  $at, cut_with_care
    find_range lh, (VERTEX_XY + 2), drawn_change, other_change, $at, drawn
    subu  $at, other_change, drawn_change
    sltiu $at, MOST_HEIGHT + 1
    bnez  $at, within_span
    nop
cut_with_care:
    move  trusted, $zero
    b     gbx_cut_piece
    move  kind, $zero

measure_triangle:
    lw    $t0, VERTEX_Z(corner_a)
    lw    drawn_change, VERTEX_Z(corner_b)
    multu other, other_change
    addu  pixels, drawn
    subu  drawn_change, $t0
    absolute drawn_change, nop
    screen_length drawn, corner_a, corner_b
    mflo  $t2
    keep_most warp, $t2, nop
    b     measured
    multu drawn, drawn_change

/* Its neighbours cover its edges, so it can go whole even if a sliver of it faces the camera. */
try_other_half:
    lwc2  SCREEN_XY0, VERTEX_XY(corner_c)
    addiu $t0, splitter, SPLITTER_FACE
    lui   $t3, %hi(gbx_mesh_counters + COUNTER_BACK_FACES)
    SCREEN_AREA
    mfc2  $at, AREA
    addiu $t1, $t3, %lo(gbx_mesh_counters + COUNTER_BACK_FACES)
    bltz  $at, facing
    addu  $t3, nearest, farthest
    beq   cut, $t0, count_triangles
    nop
    jr    $ra
    nop
    .globl gbx_drop_piece
gbx_drop_piece:
    lui   $t1, %hi(gbx_mesh_counters + COUNTER_TRIANGLES_DROPPED)
    addiu $t1, %lo(gbx_mesh_counters + COUNTER_TRIANGLES_DROPPED)
count_triangles:
    lw    $t0, 0($t1)
    beq   corner_c, corner_d, 1f
    nop
    addiu $t0, 1
1:  addiu $t0, 1
    jr    $ra
    sw    $t0, 0($t1)
    .size gbx_visit_piece, . - gbx_visit_piece
