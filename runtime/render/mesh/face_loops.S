/* Finds which of a chunk's faces show, and in which slots, and gives those to their batch's painter.
 * A batch that may reach an edge of the screen, the camera or `far` takes a checked loop, and the
 * others a plain one. chunk_loop.S says what shapes the code. */
#include "runtime/render/mesh/face_assembly.h"

    .section .text.hot.2_chunks.g_faces, "ax"

/* A face's word has its top bit set, so an arithmetic shift supplies the scratchpad's address. */
.macro unpack_a word
    andi  corner_a, \word, CORNER_MASK
    or    corner_a, scratchpad
.endm

.macro unpack_b_and_c word
    srl   corner_b, \word, 7
    andi  corner_b, CORNER_MASK
    or    corner_b, scratchpad
    sra   corner_c, \word, 14
    and   corner_c, corner_mask
.endm

.macro unpack_d word
    sra   corner_d, \word, 21
    and   corner_d, corner_mask
.endm

.macro unpack quads, word=indices
    unpack_a \word
    unpack_b_and_c \word
    .if \quads
    unpack_d \word
    .endif
.endm

/* Leaves the greatest of depth, first, second and, for a quad, area in `depth` or in `second`, and
 * $at zero for the former. Faces are sorted by their farthest corners, so that a floor is drawn
 * before whatever stands on it. */
.macro compare_depths quads
    slt   $at, depth, first
    beqz  $at, 1f
    .if \quads
    slt   $at, second, area
    move  depth, first
1:  beqz  $at, 1f
    slt   $at, depth, second
    move  second, area
    .else
    slt   $at, depth, second
    move  depth, first
    .endif
    slt   $at, depth, second
1:
.endm

/* With the slot's number. */
.macro paint label
    sll   slot, 2
    addu  slot, slots
    .ifnb \label
\label:
    .endif
    lw    xy_a, XY(corner_a)
    lwl   link, 2(slot)
    jr    painter
    sw    packet, 0(slot)
.endm

/* For a plain quad, whose other depths are in `second` and `area`. */
.macro farthest_so_far so_far
    slt   $at, \so_far, second
    bnez  $at, c_is_farthest
    slt   $at, \so_far, area
    beqz  $at, paint_face
    srlv  slot, \so_far, slot_shift
    srlv  slot, area, slot_shift
    paint
.endm

/* Of a quad's second half, which runs the other way round. A quad stays if either half faces the
 * camera: dropping it would open a crack. */
.macro find_other_area
    mtc2  xy_d, SCREEN_XY0
    nop
    nop
    SCREEN_AREA
    mfc2  area, AREA
    nop
.endm

.macro start_loop name
    lui   next_face, %hi(\name)
    addiu next_face, %lo(\name)
\name:
.endm

/* chunk_loop.S comes here with `packet` at the first record, and `end` at the chunk's vertices. */
function gbx_link_batches
    lw    least_shortfall, JOB_SAFE_EDGE(object)
    lw    job_slots, JOB_SLOTS(object)
    lui   scratchpad, SCRATCHPAD_HIGH
    ori   corner_mask, scratchpad, CORNER_MASK
    move  packet_size, $zero
    beqz  least_shortfall, next_batch
    sh    $zero, JOB_LEAST_SHORTFALL(object)
    lhu   first, CHUNK_LONGEST_EDGE(chunk)
    nop
    subu  least_shortfall, first, least_shortfall
    blez  least_shortfall, after_checks
    sh    first, JOB_LONGEST_EDGE(object)
    b     next_batch
    sh    least_shortfall, JOB_LEAST_SHORTFALL(object)
after_checks:
    lhu   least_shortfall, JOB_LEAST_SHORTFALL(object)
    lw    job_slots, JOB_SLOTS(object)
next_batch:
    addu  corner_a, packet, packet_size /* the record */
    lw    depth, 0(corner_a)
    sw    corner_a, JOB_RECORD(object)
    beqz  depth, gbx_batches_linked
    sra   face, depth, 16
    lw    second, RECORD_SHAPE(corner_a)
    addu  face, end
    move  area, least_shortfall
    move  slots, job_slots
    andi  to_shades, depth, 0xFFFF
    addu  end, face, to_shades
    addiu packet, corner_a, RECORD_BYTES
    lw    indices, 0(face)
    lw    painter, RECORD_PAINTER(corner_a)
    andi  packet_size, second, 0xFF
    sra   first, second, 16
    beqz  first, 2f
    subu  packet, packet_size

    /* A sort bias moves the table instead of every face. */
    lw    $at, OBJECT_STEP(object)
    sll   first, 16
    mult  first, $at
    lw    corner_b, JOB_BIAS_ROOM(object)
    mfhi  first
    srav  first, first, slot_shift
    slti  $at, first, MOST_BATCH_BIAS
    bnez  $at, 1f
    sltu  $at, corner_b, first
    li    first, MOST_BATCH_BIAS
1:  sll   $at, 16
    or    area, $at
    sll   first, 2
    addu  slots, first

2:  andi  $at, second, (RECORD_FOGGED | RECORD_DECALS) << 8
    or    $at, area
    bnez  $at, unusual_batch
    andi  corner_d, second, RECORD_QUADS << 8
plain_batch:
    beqz  corner_d, start_triangles
    nop

    start_loop plain_quads
    unpack 0
    lwc2  SCREEN_XY0, XY(corner_a)
    lwc2  SCREEN_XY1, XY(corner_b)
1:  lwc2  SCREEN_XY2, XY(corner_c)
    unpack_d indices
    SCREEN_AREA
    lw    xy_d, XY(corner_d)
    lw    indices, 4(face)
    mfc2  area, AREA
    addiu face, 4
    beq   face, end, last_quad /* the test is free here */
    addu  packet, packet_size
    bgtz  area, front_quad
    mtc2  xy_d, SCREEN_XY0
    /* As find_other_area, but it starts on the next face meanwhile. */
    addiu counts, 2
    andi  corner_a, indices, CORNER_MASK
    SCREEN_AREA
    or    corner_a, scratchpad
    unpack_b_and_c indices
    mfc2  area, AREA
    lwc2  SCREEN_XY0, XY(corner_a)
    bgez  area, 1b
    lwc2  SCREEN_XY1, XY(corner_b)
    lw    first, -4(face)
    addiu counts, -2
    unpack 0, first
    lwc2  SCREEN_XY1, XY(corner_b)
front_quad:
    lhu   depth, DEPTH(corner_a)
    lhu   first, DEPTH(corner_b)
    lhu   second, DEPTH(corner_c)
    slt   $at, depth, first
    bnez  $at, b_beyond_a
    lhu   area, DEPTH(corner_d)
    farthest_so_far depth
b_beyond_a:
    farthest_so_far first
c_is_farthest:
    slt   $at, second, area
    beqz  $at, paint_face
    srlv  slot, second, slot_shift
    srlv  slot, area, slot_shift
paint_face:
    paint paint_in_slot

last_quad:
    lui   next_face, %hi(next_batch)
    bgtz  area, front_quad
    addiu next_face, %lo(next_batch)
    find_other_area
    bltz  area, front_quad
    nop
    b     next_batch
    addiu counts, 2

last_triangle:
    lui   next_face, %hi(next_batch)
    bgtz  area, front_triangle
    addiu next_face, %lo(next_batch)
    b     next_batch
    addiu counts, 1

start_triangles:
    start_loop plain_triangles
    unpack 0
    lwc2  SCREEN_XY0, XY(corner_a)
    lwc2  SCREEN_XY1, XY(corner_b)
    lwc2  SCREEN_XY2, XY(corner_c)
    addiu face, 4
    addu  packet, packet_size
    SCREEN_AREA
    lhu   depth, DEPTH(corner_a)
    lw    indices, 0(face)
    mfc2  area, AREA
    beq   face, end, last_triangle
    lhu   first, DEPTH(corner_b)
    blez  area, plain_triangles
    addiu counts, 1
    addiu counts, -1
front_triangle:
    lhu   second, DEPTH(corner_c)
    compare_depths 0
    beqz  $at, 1f
    srlv  slot, depth, slot_shift
    srlv  slot, second, slot_shift
1:
    paint

unusual_batch:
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
    beqz  $at, plain_batch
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
    addiu second, -32
    sra   second, 5
    bltz  second, none_are_safe
    sll   second, 5
    bnez  corner_c, none_are_safe
    or    safe_range, second
start_checked:
    beqz  corner_d, start_checked_triangles

/* While faces are beyond an edge of the screen: a position from which subtracting one of theirs sets
 * a sign bit, and that bit. */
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
    beq   face, end, after_checks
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
    beq   face, end, after_checks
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
    bgtz  area, paint_face
    srlv  slot, depth, slot_shift
    .if \quads
    find_other_area
    negu  area
    xor   area, mirror
    bgtz  area, paint_face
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
    beqz  $at, paint_in_slot
    addiu next_face, %lo(\name)
    sll   $at, \quads
    b     \name
    addu  counts, $at
.endm

    checked_loop checked_quads, 1
start_checked_triangles:
    checked_loop checked_triangles, 0

none_are_safe:
    andi  safe_range, 31
    b     start_checked
    lui   nearest_safe, 1
    .size gbx_link_batches, . - gbx_link_batches
