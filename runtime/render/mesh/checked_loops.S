/* The face loops for a batch that may reach an edge of the screen, the camera or `far`. */
#include "runtime/render/mesh/face_assembly.h"

    .section .text.hot.2_chunks.g_faces_checked, "ax"

/* While faces are beyond one edge of the screen: subtracting their positions from `edge` sets the
 * sign bit that `side` has. */
#define edge second
#define side depth

.macro load_other_positions quads
    lw    $at, XY(corner_b)
    lw    area, XY(corner_c)
    .if \quads
    lw    xy_d, XY(corner_d)
    .endif
.endm

.macro and_other_positions result, quads
    and   \result, $at
    and   \result, area
    .if \quads
    and   \result, xy_d
    .endif
.endm

.macro subtract_other_positions from, quads
    subu  $at, \from, $at
    subu  area, \from, area
    .if \quads
    subu  xy_d, \from, xy_d
    .endif
.endm

/* x and y are tested at once, by their sign bits. */
.macro checked_loop name, quads
    lui   next_face, %hi(\name)
    b     \name
    addiu next_face, %lo(\name)

    /* The face after one that is beyond an edge is most likely beyond the same. */
\name\()_beyond:
    unpack \quads
    beq   face, end, gbx_batch_checked
    lw    xy_a, XY(corner_a)
    load_other_positions \quads
    lw    indices, 4(face)
    addiu face, 4
    subu  xy_a, edge, xy_a
    subtract_other_positions edge, \quads
    and_other_positions xy_a, \quads
    and   xy_a, side
    addu  packet, packet_size
    bnez  xy_a, \name\()_beyond
    addiu counts, (1 + \quads) * NOT_LINKED
    lw    xy_a, XY(corner_a)
    b     1f
    addiu counts, -(1 + \quads) * NOT_LINKED

\name:
    unpack \quads
    beq   face, end, gbx_batch_checked
    lw    xy_a, XY(corner_a)
    lw    indices, 4(face)
    addiu face, 4
    addu  packet, packet_size
1:  subu  depth, last_pixel, xy_a
    or    $at, depth, xy_a
    and   $at, signs
    beqz  $at, \name\()_in_view
    lwc2  SCREEN_XY0, XY(corner_a)

    /* Its first corner is off the screen. Are all beyond one edge? */
    load_other_positions \quads
    not   edge, signs
    and_other_positions xy_a, \quads
    subtract_other_positions last_pixel, \quads
    and_other_positions depth, \quads
    and   $at, depth, signs
    and   side, xy_a, signs
    bnez  side, \name\()_beyond
    addiu counts, (1 + \quads) * NOT_LINKED
    move  side, $at
    bnez  side, \name\()_beyond
    move  edge, last_pixel
    addiu counts, -(1 + \quads) * NOT_LINKED

\name\()_in_view:
    lwc2  SCREEN_XY1, XY(corner_b)
    lwc2  SCREEN_XY2, XY(corner_c)
    lhu   depth, DEPTH(corner_a)
    lhu   first, DEPTH(corner_b)
    SCREEN_AREA
    lhu   second, DEPTH(corner_c)
    .if \quads
    lhu   area, DEPTH(corner_d)
    .endif
    compare_depths \quads
    beqz  $at, 1f
    mfc2  area, AREA
    move  depth, second
1:  subu  $at, depth, nearest_safe
    sltu  $at, safe_range
    beqz  $at, \name\()_doubtful
    xor   area, mirror
    .if \quads
    lw    xy_d, XY(corner_d)
    .endif
    bgtz  area, gbx_paint_face
    srlv  slot, depth, slot_shift
    .if \quads
    find_other_area
    negu  area
    xor   area, mirror
    bgtz  area, gbx_paint_face
    nop
    .endif
    b     \name
    addiu counts, 1 + \quads

\name\()_doubtful:
    .if !\quads
    move  corner_d, corner_c
    .endif
    jal   gbx_look_again
    nop
    lui   next_face, %hi(\name)
    beqz  $at, gbx_paint_in_slot
    addiu next_face, %lo(\name)
    sll   $at, \quads
    b     \name
    addu  counts, $at
.endm

/* face_loops.S comes here for a batch that is fogged too, which may then be plain after all. It has
 * the record in corner_a, its shape in `second`, corner_d set for quads, and in `area` the least
 * shortfall that is safe. */
function gbx_unusual_batch
    andi  $at, second, RECORD_FOGGED << 8
    beqz  $at, 2f
    andi  $at, second, RECORD_FADES_TO_BLACK << 8
    bnez  $at, 1f
    move  first, $zero
    load_global first, gbx_frame_fog
    nop
1:  sll   first, 4
    .irp part, FAR_RED, FAR_GREEN, FAR_BLUE
    andi  $at, first, 0xFF0
    ctc2  $at, \part
    srl   first, 8
    .endr
2:  lhu   first, RECORD_SHORTFALL(corner_a)
    andi  corner_c, second, RECORD_DECALS << 8
    sltu  $at, first, area
    or    $at, corner_c
    beqz  $at, gbx_plain_batch
    negu  first

/* A face is safe while its farthest corner lies within a range of depths. That leaves out those that
 * a bias would push off either end of the table, and decals, which are sorted by another corner. */
    lhu   second, RECORD_TEXEL_SIZE(corner_a)
    lhu   depth, JOB_LONGEST_EDGE(object)
    addiu second, 1
    srl   second, 16 /* one for plain faces */
    sll   second, 2
    addu  second, object
    lw    area, JOB_SPLIT_STEPS(second)
    addu  depth, first
    sll   depth, 16
    multu depth, area
    lui   signs, 0x8000
    lw    last_pixel, OBJECT_VIEW(object)
    lw    area, OBJECT_STEP(object)
    lw    nearest_safe, JOB_LEAST_SPLIT_DEPTH(object)
    mfhi  second
    ori   signs, 0x8000
    andi  slot_shift, 31
    slt   $at, nearest_safe, second
    beqz  $at, 1f
    lui   first, %hi(gbx_frame + FRAME_SLOTS)
    move  nearest_safe, second
1:  multu depth, area
    lw    first, %lo(gbx_frame + FRAME_SLOTS)(first)
    lw    second, OBJECT_FAR(object)
    lw    mirror, OBJECT_MIRROR(object)
    lw    last_pixel, VIEW_LAST_PIXEL(last_pixel)
    sw    nearest_safe, JOB_SPLIT_DEPTH(object)
    subu  first, slots
    sll   mirror, 31
    sra   first, 2
    sllv  first, first, slot_shift /* the bias as a depth, negated */
    mfhi  depth
    addu  nearest_safe, depth
    addiu nearest_safe, 1
    slt   $at, nearest_safe, first
    beqz  $at, 1f
    sra   $at, first, 31
    move  nearest_safe, first
1:  and   first, $at
    addu  second, first
    subu  second, nearest_safe
    addiu second, -32 /* room for slot_shift */
    sra   second, 5
    bltz  second, none_are_safe
    sll   second, 5
    bnez  corner_c, none_are_safe
    or    safe_range, second
start_checked:
    beqz  corner_d, start_checked_triangles
    checked_loop checked_quads, 1
start_checked_triangles:
    checked_loop checked_triangles, 0

none_are_safe:
    andi  safe_range, 31
    b     start_checked
    lui   nearest_safe, 1
    .size gbx_unusual_batch, . - gbx_unusual_batch
