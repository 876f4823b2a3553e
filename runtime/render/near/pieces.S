/* Drops, draws or cuts each piece of a face. See splitter.h; the measures are those of screen.h. */
#include "runtime/render/near/split_assembly.h"

#define nearest $v0
#define farthest $v1

/* Along the diagonal that is drawn, and along the other. */
#define drawn_change $t8
#define other_change $t9
#define drawn $t6
#define other $t7

#define pixels other /* their sum, which no edge exceeds */
#define warp $t5
#define tolerance $t4
#define kind $v0 /* of cut, or zero to let C choose */

#define MOST_WIDTH 1023 /* GP0_MAX_SPAN_X */
#define MOST_HEIGHT 511

    .section .text.hot.5_split.5, "ax"

/* Puts the lesser in `low`. */
.macro order low, high, change
    subu  \change, \high, \low
    bgez  \change, 9f
    nop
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
    order \low, \high, \drawn_span
    order $t0, $t1, \other_span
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
    subu  \length, $t0
    absolute \length, lh $t2, VERTEX_XY + 2(\second)
    nop
    subu  $t1, $t2
    absolute $t1, nop
    slt   $at, \length, $t1
    beqz  $at, 8f
    srl   $t0, $t1, 1
    srl   $t0, \length, 1
8:  addu  \length, $t1
    subu  \length, $t0
.endm

.macro keep_most most, other, filler:vararg
    slt   $at, \most, \other
    beqz  $at, 8f
    \filler
    move  \most, \other
8:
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
    bnez  trusted, draw_whole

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
    bnez  $at, cut_for_warp

draw_whole:
    lbu   $at, SPLITTER_DECALS(splitter)
    lw    $t1, SPLITTER_SLOT_SHIFT(splitter)
    beqz  $at, draw_at_depth
    lw    $t2, SPLITTER_SLOT_BIAS(splitter)
    move  farthest, nearest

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
    blez  $t0, drop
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
done:
    jr    $ra
    nop

check_span:
    sltiu $at, pixels, MOST_WIDTH + 1
    beqz  $at, cut_with_care
    find_range lh, (VERTEX_XY + 2), drawn_change, other_change, $at, $at
    subu  $at, other_change, drawn_change
    sltiu $at, MOST_HEIGHT + 1
    bnez  $at, within_span
    nop
cut_with_care:
    move  trusted, $zero
    b     start_cut
    move  kind, $zero

/* A quad's quarters lie at other angles to the camera than it does, so the worst is assumed: that
 * its length goes with 3/8 of its whole change in depth. Its nearest quarter warps the most. */
cut_for_warp:
    multu tolerance, nearest
    sll   $t0, $t2, 1
    addu  $t3, $t2, $t0
    beq   corner_c, corner_d, start_cut
    li    kind, GBX_CUT_TRIANGLE
    mflo  $t2
    sll   $t0, $t2, 3
    subu  $t1, $t0, $t2
    multu pixels, $t3
    sll   $t2, $t0, 1
    addu  $t0, $t2
    mflo  $t2
    keep_most warp, $t2, nop
    sltu  trusted, warp, $t1 /* at 7 times tolerance × nearest */
    sltu  $at, $t0, warp /* and at 24 times, it may be a long one */
    beqz  $at, start_cut
    li    kind, GBX_QUARTER_QUAD
    move  kind, $zero

start_cut:
    move  $t0, cut
    addiu $at, splitter, SPLITTER_FACE + QUICK_CUTS * CUT_BYTES
    beq   cut, $at, go_deep
    addiu cut, CUT_BYTES
    bltz  cut, check_depth
cut_placed:
    lw    $t1, SPLITTER_RESERVE_LEFT(splitter)
    sw    $t0, CUT_PARENT(cut)
    sw    $ra, CUT_RETURN_ADDRESS(cut)
    sw    corner_a, CUT_A(cut)
    sw    corner_b, CUT_B(cut)
    sw    corner_c, CUT_C(cut)
    beqz  kind, choose_cut
    sw    corner_d, CUT_D(cut)
    subu  $t1, kind
    bgez  $t1, cut_chosen
choose_cut:
    move  $a0, cut
    jal   gbx_choose_cut
    move  trusted, $zero
    lw    $t1, SPLITTER_RESERVE_LEFT(splitter)
    beqz  kind, end_cut
    subu  $t1, kind
cut_chosen:
    sw    $t1, SPLITTER_RESERVE_LEFT(splitter)

/* Makes the middle of the edge from the last one's end to that corner. */
.macro next_middle corner
    move  from, to
    jal   gbx_make_middle
    lw    to, \corner(cut)
.endm

/* A corner of the piece that was cut, or the number of a vertex that the cut made. */
.macro pick register, which
    .if \which < 0
    lw    \register, CUT_A - 4 * (\which + 1)(cut)
    .else
    made_vertex \register, \which
    .endif
.endm
#define A -1
#define B -2
#define C -3
#define D -4

.macro visit first, second, third, fourth
    pick  corner_a, \first
    pick  corner_b, \second
    pick  corner_c, \third
    jal   gbx_visit_piece
    pick  corner_d, \fourth
.endm

    lw    from, CUT_A(cut)
    made_vertex made, -1
    addiu kind, -GBX_CUT_TRIANGLE
    bltz  kind, halve_quad
    lw    to, CUT_B(cut)
    beqz  kind, cut_triangle
    nop

    /* The centre is on the diagonal that is drawn, so the pieces are exactly the two triangles. */
    jal   gbx_make_middle
    nop
    next_middle CUT_C
    next_middle CUT_D
    next_middle CUT_A
    lw    from, CUT_B(cut)
    jal   gbx_make_center
    lw    to, CUT_D(cut)
    visit A, 0, 4, 3
    visit 0, B, 1, 4
    visit 4, 1, C, 2
    visit 3, 4, 2, D
end_cut:
    lw    $ra, CUT_RETURN_ADDRESS(cut)
    lw    cut, CUT_PARENT(cut)
    jr    $ra
    move  trusted, $zero

/* The rest is rarer. */

halve_quad:
    jal   gbx_make_middle
    nop
    lw    from, CUT_C(cut)
    jal   gbx_make_middle
    lw    to, CUT_D(cut)
    visit A, 0, 1, D
    visit 0, B, C, 1
    b     end_cut
    nop

cut_triangle:
    jal   gbx_make_middle
    nop
    next_middle CUT_C
    next_middle CUT_A
    visit 0, 1, 2, A
    visit 0, B, 1, 1
    visit 2, 1, C, C
    b     end_cut
    nop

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
drop:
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

clamp_slot:
    bltz  slot, in_table
    move  slot, $zero
    b     in_table
    li    slot, LAST_SLOT

/* gbx_choose_cut stops at the last of the deep cuts. */
go_deep:
    la    cut, gbx_deep_cuts
check_depth:
    la    $at, gbx_deep_cuts + (DEEP_CUTS - 1) * CUT_BYTES
    bne   cut, $at, cut_placed
    nop
    b     cut_placed
    move  kind, $zero
    .size gbx_visit_piece, . - gbx_visit_piece

function gbx_draw_piece
    lui   splitter, SCRATCHPAD_HIGH
    lw    farthest, 16($sp)
    lw    $t1, SPLITTER_SLOT_SHIFT(splitter)
    b     draw_at_depth
    lw    $t2, SPLITTER_SLOT_BIAS(splitter)
    .size gbx_draw_piece, . - gbx_draw_piece
