/* Finds which of a chunk's faces show, and in which slots, and gives those to their batch's painter.
 * A batch that may reach an edge of the screen, the camera or `far` goes to checked_loops.S, and the
 * others take the plain loops here. chunk_loop.S says what shapes the code. */
#include "runtime/render/mesh/face_assembly.h"

    .section .text.hot.2_chunks.g_faces, "ax"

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
    beqz  $at, gbx_paint_face
    srlv  slot, \so_far, slot_shift
    srlv  slot, area, slot_shift
    paint
.endm

.macro start_loop name
    lui   next_face, %hi(\name)
    addiu next_face, %lo(\name)
\name:
.endm

/* Where checked_loops.S comes back to. */
    .globl gbx_batch_checked, gbx_plain_batch, gbx_paint_face, gbx_paint_in_slot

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
    blez  least_shortfall, gbx_batch_checked
    sh    first, JOB_LONGEST_EDGE(object)
    b     next_batch
    sh    least_shortfall, JOB_LEAST_SHORTFALL(object)
gbx_batch_checked:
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
    bnez  $at, gbx_unusual_batch
    andi  corner_d, second, RECORD_QUADS << 8
gbx_plain_batch:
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
    beqz  $at, gbx_paint_face
    srlv  slot, second, slot_shift
    srlv  slot, area, slot_shift
gbx_paint_face:
    paint gbx_paint_in_slot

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
    .size gbx_link_batches, . - gbx_link_batches
