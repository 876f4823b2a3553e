/* Makes the splitter's vertices: a face's corners, and the middles of edges. See splitter.h.
 *
 * Each is projected as a zero vector with itself as the translation. That gives the pixel that the
 * face loops found for it, and leaves the object's matrix loaded. */
#include "runtime/render/near/split_assembly.h"

#define x $t0
#define y $t1
#define z $t2
#define xy $v1
#define flags $v0
#define shared $t9 /* the flags of both ends of its edge */

#define NO_EDGE GBX_OUT_NEAR /* as `shared`: an edge out of view needs no care either */

/* Among the splitter's spills. */
#define SAVED_REGISTERS SPLITTER_SPILLS
#define SAVED_RETURN_ADDRESS (SPLITTER_SPILLS + 36)
#define VERTEX_RETURN_ADDRESS (SPLITTER_SPILLS + 40)
#define SAVED_SHARED (SPLITTER_SPILLS + 44)
#define LISTED (SPLITTER_SPILLS + 48)
#define LIST_END (SPLITTER_SPILLS + 52)
#define SHADES (SPLITTER_SPILLS + 56) /* a byte for each corner */
#define UVS (SPLITTER_SPILLS + 60)    /* two */

#define STYLE_QUADS 1
#define STYLE_GOURAUD 8

#define ROTATE_V1_EXACTLY cop2 0x40E012
#define A_THIRD 171 /* in 512ths, which is exact for a vertex's number */

    .section .text.hot.5_split.4, "ax"

/* From x, y and z with `bits` after the point. */
.macro give_translation bits
    sra   $t3, x, \bits
    sra   $t4, y, \bits
    sra   $t5, z, \bits
    ctc2  $t3, TRANSLATION_X
    ctc2  $t4, TRANSLATION_Y
    ctc2  $t5, TRANSLATION_Z
.endm

.macro saved_registers operation
    .irp number, 0, 1, 2, 3, 4, 5, 6, 7
    \operation $s\number, SAVED_REGISTERS + 4 * \number(splitter)
    .endr
    \operation $fp, SAVED_REGISTERS + 32(splitter)
.endm

/* The frame's next packet and its two budgets, which the splitter holds meanwhile. */
.macro frame_budgets operation, offset, base
    \operation $t0, \offset(\base)
    \operation $t1, \offset + 4(\base)
    \operation $t2, \offset + 8(\base)
.endm

/* While the corners are made, there is no edge. */
#define indices from
#define number to

function gbx_cut_faces
    lui   splitter, SCRATCHPAD_HIGH
    saved_registers sw
    sw    $ra, SAVED_RETURN_ADDRESS(splitter)
    addiu $sp, -16
    li    color_fields, GBX_COLOR_FIELDS
    li    uv_fields, GBX_UV_FIELDS
    li    signs, 0x80008000
    srl   high_signs, signs, 1
    mtc2  $zero, V0_XY
    mtc2  $zero, V0_Z
    lui   $t3, %hi(gbx_frame + FRAME_NEXT_PACKET)
    addiu $t3, %lo(gbx_frame + FRAME_NEXT_PACKET)
    lw    $t8, LISTED_WORD($a0)
    frame_budgets lw, 0, $t3
    sw    $a1, LIST_END(splitter)
    frame_budgets sw, SPLITTER_NEXT_PACKET, splitter
    addiu cut, splitter, SPLITTER_FACE

next_face:
    lw    $t0, SPLITTER_FACE_COUNT(splitter)
    lw    $t1, SPLITTER_FACES(splitter)
    lw    $t5, SPLITTER_UV_OFFSET(splitter)
    sll   $t0, 2
    addu  $t2, $t8, $t0
    addu  $t3, $t2, $t2
    subu  $t3, $t1
    lw    $t6, SPLITTER_STYLE(splitter)
    lw    $t4, 0($t3) /* junk on a plain face, and unused */
    lw    $t3, 4($t3)
    lw    $t2, 0($t2)
    lw    indices, 0($t8)
    sw    $a0, LISTED(splitter)
    addu  $t4, $t5
    addu  $t3, $t5
    sw    $t4, UVS(splitter)
    andi  $t6, STYLE_GOURAUD
    bnez  $t6, 1f
    sw    $t3, UVS + 4(splitter)
    andi  $t2, 0xFF
    sll   $at, $t2, 8
    or    $t2, $at
    sll   $at, $t2, 16
    or    $t2, $at
1:  sw    $t2, SHADES(splitter)
    move  number, $zero
    made_vertex made, -1

next_corner:
    andi  $t3, indices, CORNER_MASK
    li    $at, A_THIRD
    multu $t3, $at
    addu  $t6, splitter, number
    lbu   $t7, SHADES($t6)
    addu  $t6, number
    lw    $t8, SPLITTER_COLORS(splitter)
    lw    $t4, SPLITTER_TRIOS(splitter)
    lhu   $t6, UVS($t6)
    sll   $t7, 2
    addu  $t7, $t8
    /* Vertex i of trio t has its xy at 8t + 4i, and its z at 12 + 14t + 2i. */
    mflo  $t5
    srl   $t5, 12
    sll   $at, $t5, 3
    srl   $t3, 2
    addu  $t4, $t3
    addu  $t4, $at
    addu  $t3, $t4
    addu  $t4, $at
    sll   $t5, 1
    subu  $t4, $t5
    lw    $t9, SPLITTER_ORIGIN + 8(splitter)
    lw    $t7, 0($t7)
    lw    $t3, 0($t3)
    lhu   $t4, 12($t4)
    mtc2  $t3, V1_XY
    mtc2  $t4, V1_Z
    srl   indices, 7
    addiu number, 1
    ROTATE_V1_EXACTLY
    addiu made, VERTEX_BYTES
    and   $t7, color_fields
    sw    $t7, VERTEX_COLOR(made)
    lw    $t3, SPLITTER_ORIGIN(splitter)
    lw    $t4, SPLITTER_ORIGIN + 4(splitter)
    mfc2  x, MAC1
    mfc2  y, MAC2
    mfc2  z, MAC3
    sra   x, 12 - FINE_BITS
    sra   y, 12 - FINE_BITS
    sra   z, 12 - FINE_BITS
    addu  x, $t3
    addu  y, $t4
    addu  z, $t9
    give_translation FINE_BITS
    sw    x, VERTEX_X(made)
    sw    y, VERTEX_Y(made)
    PROJECT_ONE
    sw    z, VERTEX_Z(made)
    li    shared, NO_EDGE
    andi  $t7, $t6, 0xFF
    sll   $t7, GBX_UV_BITS
    srl   $t6, 8
    sll   $t6, GBX_UV_BITS
    ori   $t7, 1 << (GBX_UV_BITS - 1)
    ori   $t6, 1 << (GBX_UV_BITS - 1)
    sh    $t7, VERTEX_UV(made)
    jal   finish_vertex
    sh    $t6, VERTEX_UV + 2(made)
    slti  $at, number, 3
    bnez  $at, next_corner
    lw    $at, SPLITTER_STYLE(splitter)
    lh    $t0, SPLITTER_MIRROR(splitter)
    and   $at, number
    andi  $at, STYLE_QUADS
    bnez  $at, next_corner /* three is odd, and four is not */

    /* They were made in the GPU's order: a, b, d and then any c. */
    move  corner_c, made
    made_vertex corner_b, 1
    beqz  $t0, 2f
    made_vertex corner_d, 2
    bne   corner_c, corner_d, 1f
    made_vertex corner_d, 1
    move  corner_c, corner_d
1:  made_vertex corner_b, 2
2:  made_vertex corner_a, 0
    jal   gbx_visit_piece
    move  trusted, $zero

    lw    $a0, LISTED(splitter)
    lw    $t0, LIST_END(splitter)
    addiu $a0, LISTED_BYTES
    beq   $a0, $t0, 1f
    lw    $t1, LISTED_RECORD - LISTED_BYTES($a0)
    lw    $t0, LISTED_RECORD($a0)
    lw    $t8, LISTED_WORD($a0)
    beq   $t0, $t1, next_face
1:  lui   $t3, %hi(gbx_frame + FRAME_NEXT_PACKET)
    addiu $t3, %lo(gbx_frame + FRAME_NEXT_PACKET)
    frame_budgets lw, SPLITTER_NEXT_PACKET, splitter
    move  $v0, $a0
    frame_budgets sw, 0, $t3
    lw    $ra, SAVED_RETURN_ADDRESS(splitter)
    saved_registers lw
    jr    $ra
    addiu $sp, 16
    .size gbx_cut_faces, . - gbx_cut_faces

/* Both make the next vertex, between `from` and `to`. The latter may still be loading. */
function gbx_make_center
    lw    x, VERTEX_X(from)
    b     1f
    li    shared, NO_EDGE
    .size gbx_make_center, . - gbx_make_center

function gbx_make_middle
    lw    shared, VERTEX_FLAGS(from)
    lw    $at, VERTEX_FLAGS(to)
    lw    x, VERTEX_X(from)
    and   shared, $at
1:  lw    $t3, VERTEX_X(to)
    lw    y, VERTEX_Y(from)
    lw    $t4, VERTEX_Y(to)
    lw    z, VERTEX_Z(from)
    lw    $t5, VERTEX_Z(to)
    addu  x, $t3
    addu  y, $t4
    addu  z, $t5
    give_translation (FINE_BITS + 1)
    sra   x, 1
    sra   y, 1
    PROJECT_ONE
    sra   z, 1
    addiu made, VERTEX_BYTES
    sw    x, VERTEX_X(made)
    sw    y, VERTEX_Y(made)
    sw    z, VERTEX_Z(made)
    lw    $t3, VERTEX_COLOR(from)
    lw    $t4, VERTEX_COLOR(to)
    lw    $t5, VERTEX_UV(from)
    lw    $t6, VERTEX_UV(to)
    addu  $t3, $t4
    srl   $t3, 1
    and   $t3, color_fields
    sw    $t3, VERTEX_COLOR(made)
    addu  $t5, $t6
    srl   $t5, 1
    and   $t5, uv_fields
    sw    $t5, VERTEX_UV(made)

finish_vertex:
    lw    $t3, SPLITTER_NEAREST_COARSE(splitter)
    lw    $t4, SPLITTER_COARSE_RANGE(splitter)
    subu  $t3, z, $t3
    sltu  $t3, $t4
    beqz  $t3, project_finely
    lw    $t3, SPLITTER_GUARD_FIRST(splitter)
    mfc2  xy, SCREEN_XY2
    lw    $t4, SPLITTER_GUARD_LAST(splitter)
    subu  $t3, xy, $t3
    subu  $t4, xy
    or    $t3, $t4
    and   $t3, signs
    sltiu flags, $t3, 1
projected:
    srl   $at, shared, 1
    bnez  $at, store_position
    and   shared, flags
    beqz  shared, seal_edge

/* Moves it outwards by as few pixels as leave no gap at the edge. A step in y closes as much of the
 * gap as the edge is wide, and one in x as much as it is high. */
#define gap $t8
#define width $t0
#define height $t1
#define y_step $t2
#define x_step $t3

    lwc2  SCREEN_XY0, VERTEX_XY(from)
    lwc2  SCREEN_XY1, VERTEX_XY(to)
    lh    width, VERTEX_XY(to)
    lh    $t4, VERTEX_XY(from)
    SCREEN_AREA
    lh    height, VERTEX_XY + 2(to)
    lh    $t5, VERTEX_XY + 2(from)
    subu  width, $t4
    bgez  width, 1f
    lui   y_step, 0xFFFF
    negu  width
    lui   y_step, 1
1:  mfc2  gap, AREA
    subu  height, $t5
    blez  gap, store_position
    li    x_step, 1
    bgez  height, 1f
    xori  xy, 0x8000 /* with x offset, a step cannot carry into y */
    negu  height
    li    x_step, -1
1:  slt   $at, width, height
    bnez  $at, 2f
    nop
1:  subu  gap, width
    blez  gap, 3f
    addu  xy, y_step
2:  subu  gap, height
    bgtz  gap, 1b
    addu  xy, x_step
3:  xori  xy, 0x8000

store_position:
    lw    $t3, SPLITTER_LAST_PIXEL(splitter)
    sw    xy, VERTEX_XY(made)
    subu  $t3, xy
    and   $t3, high_signs
    and   xy, signs
    or    flags, xy
    or    flags, $t3
    jr    $ra
    sw    flags, VERTEX_FLAGS(made)

project_finely:
    sw    $ra, VERTEX_RETURN_ADDRESS(splitter)
    sw    shared, SAVED_SHARED(splitter)
    jal   gbx_project_finely
    move  $a0, made
    lw    xy, VERTEX_XY(made)
    lw    shared, SAVED_SHARED(splitter)
    b     projected
    lw    $ra, VERTEX_RETURN_ADDRESS(splitter)

seal_edge:
    move  $t8, $ra
    jal   store_position
    move  $a0, from
    move  $a1, made
    move  $a2, to
    j     gbx_seal_edge
    move  $ra, $t8
    .size gbx_make_middle, . - gbx_make_middle
