/* See lattice.h. In C this took twice as long, and pushed its callers out of the cache. */
#include "runtime/psx/gte_assembly.h"
#include "runtime/render/near/lattice.h"

#define POINT LATTICE_POINT_BYTES
#define ROW LATTICE_ROW_BYTES
#define POINTS (1024 - 5 * ROW)
#define XY 0
#define DEPTH 4
#define RGB 8
#define UV 12

/* Where the next row starts, and the step to it. */
#define ROW_START (POINTS - 32)
#define ROW_STEP (POINTS - 16)

#define TEXTURED_TO_SIGN 5 /* shifts GP0_TEXTURED in a command word to the sign bit */
#define GOURAUD_TO_SIGN 3
#define HALF_TEXELS 0x0040
#define RESET_WINDOW 0xE200

#define quad $a0
#define shift $a1
#define to_sorted $a2
#define next_packet $a3
#define scratchpad $gp /* games are built without a global pointer */

    .set noreorder
    .set noat
    .section .text.hot.5_split.5_lattice, "ax"

/* One cell's worth of the way between two corners. Packed fields add up rightly as whole words, so
 * long as each ends within its range. */
.macro step_between from, to, xy, z, color, uv
    lhu   $at, VERTEX_GRID_XY(\from)
    lhu   \xy, VERTEX_GRID_XY(\to)
    lhu   \color, VERTEX_GRID_XY + 2(\from)
    lhu   \z, VERTEX_GRID_XY + 2(\to)
    subu  \xy, $at
    srav  \xy, \xy, shift
    subu  \z, \color
    srav  \z, \z, shift
    sll   \z, 16
    addu  \xy, \z
    lw    \z, VERTEX_GRID_Z(\to)
    lw    $at, VERTEX_GRID_Z(\from)
    lw    \color, VERTEX_COLOR(\to)
    subu  \z, $at
    lw    $at, VERTEX_COLOR(\from)
    lw    \uv, VERTEX_UV(\to)
    subu  \color, $at
    lw    $at, VERTEX_UV(\from)
    srav  \z, \z, shift
    subu  \uv, $at
    srav  \color, \color, shift
    srav  \uv, \uv, shift
.endm

.macro four_words operation, offset, a, b, c, d
    \operation \a, \offset(scratchpad)
    \operation \b, \offset + 4(scratchpad)
    \operation \c, \offset + 8(scratchpad)
    \operation \d, \offset + 12(scratchpad)
.endm

function gbx_draw_lattice
    lui   scratchpad, SCRATCHPAD_HIGH
    addiu $sp, -16
    sw    $s0, 0($sp)
    sw    $s1, 4($sp)
    sw    $s2, 8($sp)
    sw    $s3, 12($sp)

/* Points step along a-b as far as the diagonal and along d-c after it, so that they lie in the two
 * triangles that the quad is drawn as. $t0..3 is the point, $t4..7 and $s0..3 the two steps. */
    lw    $t8, 0(quad)
    lw    $t9, 12(quad)
    lw    $v0, 4(quad)
    lw    $v1, 8(quad)
    step_between $t8, $t9, $t0, $t1, $t2, $t3
    four_words sw, ROW_STEP, $t0, $t1, $t2, $t3
    step_between $t8, $v0, $t4, $t5, $t6, $t7
    step_between $t9, $v1, $s0, $s1, $s2, $s3
    lw    $t0, VERTEX_GRID_XY($t8)
    lw    $t1, VERTEX_GRID_Z($t8)
    lw    $t2, VERTEX_COLOR($t8)
    lw    $t3, VERTEX_UV($t8)
    li    $at, 0x80008000           /* from here on, x borrows one step from y when it is negative */
    xor   $t0, $at
    li    $at, HALF_TEXELS << 16 | HALF_TEXELS
    addu  $t3, $at
    li    $at, POINT
    sllv  shift, $at, shift         /* now the bytes from a row's first point to its last */
    addiu $v0, scratchpad, POINTS   /* the point */
    addu  $t8, $v0, shift           /* the row's last */
    move  $t9, $t8                  /* where the row meets the diagonal */
project_row:
    four_words sw, ROW_START, $t0, $t1, $t2, $t3
project_point:
    mtc2  $t0, V0_XY
    mtc2  $t1, V0_Z
    sw    $t2, RGB($v0)
    srl   $at, $t3, 7
    PROJECT_ONE
    sw    $zero, UV($v0)
    sb    $at, UV($v0)
    srl   $at, $t3, 23
    sltu  $v1, $v0, $t9
    beqz  $v1, 1f
    sb    $at, UV + 1($v0)
    addu  $t0, $t4
    addu  $t1, $t5
    addu  $t2, $t6
    b     2f
    addu  $t3, $t7
1:  addu  $t0, $s0
    addu  $t1, $s1
    addu  $t2, $s2
    addu  $t3, $s3
2:  swc2  SCREEN_XY2, XY($v0)
    swc2  DEPTH3, DEPTH($v0)
    bne   $v0, $t8, project_point
    addiu $v0, POINT

    four_words lw, ROW_START, $t0, $t1, $t2, $t3
    lw    $at, ROW_STEP(scratchpad)
    lw    $v0, ROW_STEP + 4(scratchpad)
    addu  $t0, $at
    addu  $t1, $v0
    lw    $at, ROW_STEP + 8(scratchpad)
    lw    $v0, ROW_STEP + 12(scratchpad)
    addu  $t2, $at
    addu  $t3, $v0
    addiu $t8, ROW
    addiu $t9, ROW - POINT
    subu  $v0, $t8, shift
    sltu  $at, $t9, $v0
    beqz  $at, project_row
    lw    $at, 0(quad)

/* Goes round the outline as gbx_cover_edge does. The corners become the quad's own, which its
 * neighbours share. $t0 and $t1 are the side's ends, $t2 the step along it, $t3 the offset of its
 * end in the quad, and $t6 the better pixel's step outwards, which closes $t4 of the gap; $s1 and
 * $s0 are the other. */
    lw    $t9, SPLITTER_MIRROR(scratchpad)
    lw    $t1, VERTEX_XY($at)
    addiu $v0, scratchpad, POINTS
    li    $t2, POINT
    li    $t8, ROW                  /* the next side's step */
    li    $t3, 4
cover_side:
    addu  $at, quad, $t3
    lw    $at, 0($at)
    move  $t0, $t1
    lw    $t1, VERTEX_XY($at)
    sw    $t0, XY($v0)
    mtc2  $t0, SCREEN_XY0
    mtc2  $t1, SCREEN_XY1
    subu  $t4, $t1, $t0
    sra   $t5, $t1, 16
    sra   $at, $t0, 16
    subu  $t5, $at                  /* dy */
    sll   $t4, 16
    sra   $t4, 16                   /* dx */
    bgez  $t4, 1f
    lui   $t6, 0xFFFF
    negu  $t4
    lui   $t6, 1
1:  bgez  $t5, 1f
    li    $t7, 1
    negu  $t5
    li    $t7, -1
1:  xor   $t6, $t9
    subu  $t6, $t9
    xor   $t7, $t9
    subu  $s1, $t7, $t9
    slt   $at, $t4, $t5
    beqz  $at, 1f
    move  $s0, $t5
    move  $s0, $t4
    move  $t4, $t5
    move  $at, $s1
    move  $s1, $t6
    move  $t6, $at
1:  addiu $v1, shift, -POINT
    addu  $v0, $t2
cover_point:
    lwc2  SCREEN_XY2, XY($v0)
    lw    $t7, XY($v0)
    addiu $v1, -POINT
    SCREEN_AREA
    li    $t5, 0x8000               /* with x offset, a step cannot carry into y */
    xor   $t7, $t5
    mfc2  $at, AREA
    nop
    xor   $at, $t9
    subu  $at, $t9
    blez  $at, 2f
1:  subu  $at, $t4
    blez  $at, 3f
    addu  $t7, $t6
    subu  $at, $s0
    bgtz  $at, 1b
    addu  $t7, $s1
3:  xor   $t7, $t5
    sw    $t7, XY($v0)
2:  bnez  $v1, cover_point
    addu  $v0, $t2
    negu  $at, $t2
    move  $t2, $t8
    move  $t8, $at
    move  $at, $t3
    addiu $t3, 4
    bnez  $at, cover_side
    andi  $t3, 12

/* The cells. The GPU takes the corners in the order that they lie in memory. */
#define cell $t8
#define row_end $t9
#define packet $v1
#define word $a0 /* the next in the packet */
#define drawn $v0
#define command $s0
#define last_pixel $s1
#define window $s2
#define end $s3

/* What follows a corner's colour, and the next corner's colour. */
.macro write_corner xy, offset, binding, next
    lw    $t4, \offset + UV(cell)
    sw    \xy, 0(word)
    bgez  $t6, 1f
    addiu word, 4
    .ifnb \binding
    lw    $t5, \binding(scratchpad)
    .endif
    addu  $t4, $at
    .ifnb \binding
    or    $t4, $t5
    .endif
    sw    $t4, 0(word)
    addiu word, 4
1:
    .ifnb \next
    bgez  $t7, 1f
    lw    $t4, \next + RGB(cell)
    addiu word, 4
    sw    $t4, -4(word)
1:
    .endif
.endm

    lw    packet, 0(next_packet)
    lw    command, SPLITTER_QUAD_COMMAND(scratchpad)
    lw    last_pixel, SPLITTER_LAST_PIXEL(scratchpad)
    lw    window, SPLITTER_WINDOW(scratchpad)
    sll   $t6, command, TEXTURED_TO_SIGN
    sll   $t7, command, GOURAUD_TO_SIGN
    addiu cell, scratchpad, POINTS
    sll   end, shift, 2
    addu  end, shift
    addu  end, cell
    move  drawn, $zero
draw_row:
    addu  row_end, cell, shift
draw_cell:
    lw    $t0, XY(cell)
    lw    $t1, POINT + XY(cell)
    lw    $t2, ROW + XY(cell)
    lw    $t3, ROW + POINT + XY(cell)
    and   $at, $t0, $t1
    and   $at, $t2
    and   $at, $t3
    subu  $t4, last_pixel, $t0
    subu  $t5, last_pixel, $t1
    and   $t4, $t5
    subu  $t5, last_pixel, $t2
    and   $t4, $t5
    subu  $t5, last_pixel, $t3
    and   $t4, $t5
    or    $at, $t4
    sll   $t4, $at, 16
    or    $at, $t4
    bltz  $at, next_cell
    lw    $t4, RGB(cell)
    beqz  window, 1f
    addiu word, packet, 8
    sw    window, 4(packet)
    addiu word, 4
1:  or    $t4, command
    sw    $t4, -4(word)
    lhu   $at, SPLITTER_UV_OFFSET(scratchpad)
    write_corner $t0, 0, SPLITTER_PALETTE, POINT
    write_corner $t1, POINT, SPLITTER_PAGE, ROW
    write_corner $t2, ROW, , ROW + POINT
    write_corner $t3, ROW + POINT
    beqz  window, 1f
    addu  $t0, cell, to_sorted
    lui   $at, RESET_WINDOW
    sw    $at, 0(word)
    addiu word, 4
1:  lw    $t0, DEPTH($t0)
    lw    $t1, SPLITTER_SLOT_SHIFT(scratchpad)
    lw    $t2, SPLITTER_SLOTS(scratchpad)
    srlv  $t0, $t0, $t1
    sll   $t0, 2
    addu  $t0, $t2
    lw    $t1, 0($t0)
    subu  $at, word, packet
    addiu $at, -4
    sll   $at, 22
    addiu drawn, 1
    sw    packet, 0($t0)
    or    $t1, $at
    sw    $t1, 0(packet)
    move  packet, word
next_cell:
    addiu cell, POINT
    bne   cell, row_end, draw_cell
    subu  $at, cell, shift
    addiu cell, $at, ROW
    bne   cell, end, draw_row
    sw    packet, 0(next_packet)

    lw    $s0, 0($sp)
    lw    $s1, 4($sp)
    lw    $s2, 8($sp)
    lw    $s3, 12($sp)
    jr    $ra
    addiu $sp, 16
    .size gbx_draw_lattice, . - gbx_draw_lattice

    .section .text.hot.5_split.3_corners, "ax"

/* The vertices' flags are as in near_faces.h. */
#define vertex $a0
#define FINE 8
#define FINE_BITS 4

function gbx_project_coarsely
    lui   scratchpad, SCRATCHPAD_HIGH
    lw    $t4, SPLITTER_LAST_PIXEL(scratchpad)
    lw    $t5, SPLITTER_GUARD_FIRST(scratchpad)
    lw    $t6, SPLITTER_GUARD_LAST(scratchpad)
    lw    $t7, SPLITTER_NEAREST_COARSE(scratchpad)
    lw    $t8, SPLITTER_FARTHEST_COARSE(scratchpad)
    li    $t9, 0x80008000
    lw    $t0, VERTEX_GRID_XY(vertex)
    lwc2  V0_Z, VERTEX_GRID_Z(vertex)
    xor   $t0, $t9
    mtc2  $t0, V0_XY
    move  $v0, $zero
    nop
    PROJECT_ONE
    /* Each vertex is judged while the GTE projects the next, which after the last is junk. */
1:  lw    $t0, VERTEX_BYTES + VERTEX_GRID_XY(vertex)
    mfc2  $t1, SCREEN_XY2
    mfc2  $t2, DEPTH3
    xor   $t0, $t9
    mtc2  $t0, V0_XY
    lwc2  V0_Z, VERTEX_BYTES + VERTEX_GRID_Z(vertex)
    sw    $t1, VERTEX_XY(vertex)
    sll   $at, $t2, FINE_BITS
    PROJECT_ONE
    sw    $at, VERTEX_DEPTH(vertex)
    subu  $t0, $t1, $t5
    subu  $at, $t6, $t1
    or    $t0, $at
    and   $t0, $t9
    slt   $at, $t7, $t2
    slt   $t2, $t8, $t2
    or    $t0, $t2
    sltu  $t0, $t0, $at             /* within the guard band and both depths */
    subu  $t3, $t4, $t1
    and   $t3, $t9
    srl   $t3, 1
    and   $t1, $t9
    bnez  $t0, 2f
    or    $t1, $t3
    li    $t1, FINE
    li    $v0, 1
2:  addiu vertex, VERTEX_BYTES
    bne   vertex, $a1, 1b
    sw    $t1, VERTEX_OUTSIDE - VERTEX_BYTES(vertex)
    jr    $ra
    nop
    .size gbx_project_coarsely, . - gbx_project_coarsely
