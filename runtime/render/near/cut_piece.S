/* Cuts a piece, and visits each of its own pieces. See splitter.h. */
#include "runtime/render/near/split_assembly.h"

    .section .text.hot.5_split.6, "ax"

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

/* With `kind`, and `trusted` for its pieces. */
function gbx_cut_piece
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
    .size gbx_cut_piece, . - gbx_cut_piece

/* The rest is rarer, and lies beyond all that is not. */
    .section .text.hot.5_split.9, "ax"
    .type halve_quad, @function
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

/* gbx_choose_cut stops at the last of the deep cuts. */
go_deep:
    la    cut, gbx_deep_cuts
check_depth:
    la    $at, gbx_deep_cuts + (DEEP_CUTS - 1) * CUT_BYTES
    bne   cut, $at, cut_placed
    nop
    b     cut_placed
    move  kind, $zero
    .size halve_quad, . - halve_quad
