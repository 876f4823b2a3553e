/* Takes each chunk of a job through projection, light and the face loops. The same loops in C took
 * 1.6 times as long, because GCC cannot schedule around the GTE or around loads.
 *
 * Three facts shape them. The GTE works on while the CPU does something else. A load from RAM is two
 * cycles quicker straight after another load, or an mfc2. And of the six instructions after it, the
 * last five are free if they load nothing themselves and do not need its result. */
#include "runtime/render/mesh/face_assembly.h"

#define trio $a1

    .section .text.hot.2_chunks.e_chunks, "ax"

.macro store_two offset
    swc2  SCREEN_XY0, \offset($v1)
    swc2  DEPTH1, \offset + 4($v1)
    swc2  SCREEN_XY1, \offset + 8($v1)
    swc2  DEPTH2, \offset + 12($v1)
.endm

.macro give_first_half
    mtc2  $t0, V0_XY
    mtc2  $t3, V0_Z
    srl   $t3, 16
    mtc2  $t1, V1_XY
.endm

.macro give_second_half
    mtc2  $t3, V1_Z
    mtc2  $t2, V2_XY
    mtc2  $t4, V2_Z
.endm

function gbx_draw_chunks
    lw    chunk, JOB_CHUNK(object)
    sw    $ra, JOB_RETURN_ADDRESS(object)
next_chunk:
    lw    mesh, OBJECT_MESH(object)
    lw    vertices, CHUNK_VERTICES_AT(chunk)
    lw    chunk_counts, CHUNK_COUNTS(chunk)
    lw    $t5, OBJECT_TRANSLATION(object)
    lw    $t6, OBJECT_TRANSLATION + 4(object)
    lw    $t7, OBJECT_TRANSLATION + 8(object)
    addu  vertices, mesh
    move  trio, vertices
    srl   $at, chunk_counts, 16
    andi  $at, CHUNK_HAS_ORIGIN
    beqz  $at, 1f
    andi  vertex_count, chunk_counts, 0xFF
    lwc2  V0_XY, CHUNK_ORIGIN_XY(chunk)
    lwc2  V0_Z, CHUNK_ORIGIN_Z(chunk)
    nop
    nop
    ROTATE_EXACTLY
    mfc2  $t0, MAC1
    mfc2  $t1, MAC2
    mfc2  $t2, MAC3
    addu  $t5, $t0
    addu  $t6, $t1
    addu  $t7, $t2
1:  lw    $t3, 12(trio)
    lw    $t0, 0(trio)
    lw    $t1, 4(trio)
    lw    $t2, 8(trio)
    lw    $t4, 16(trio)
    ctc2  $t5, TRANSLATION_X
    ctc2  $t6, TRANSLATION_Y
    ctc2  $t7, TRANSLATION_Z
    give_first_half
    give_second_half
    lui   $v1, SCRATCHPAD_HIGH
    sll   $v0, vertex_count, 3
    addiu $v0, -24
    beqz  $v0, last_trio
    addu  $v0, $v1
1:  PROJECT_THREE
    addiu trio, 20
    lw    $t3, 12(trio)
    lw    $t0, 0(trio)
    lw    $t1, 4(trio)
    addiu $v1, 24
    store_two -24
    mfc2  $t5, SCREEN_XY2
    lw    $t2, 8(trio)
    sw    $t5, -8($v1)
    give_first_half
    mfc2  $t5, DEPTH3
    lw    $t4, 16(trio)
    give_second_half
    bne   $v1, $v0, 1b
    sw    $t5, -4($v1)

/* The chunk is counted while the GTE works. */
last_trio:
    PROJECT_THREE
    lui   $t4, %hi(gbx_mesh_counters)
    addiu $t4, %lo(gbx_mesh_counters)
    lw    $t8, COUNTER_VERTICES($t4)
    lw    $t9, COUNTER_CHUNKS_VISIBLE($t4)
    lhu   look, OBJECT_LOOK(object)
    addu  $t8, vertex_count
    sw    $t8, COUNTER_VERTICES($t4)
    addiu $t9, 1
    sw    $t9, COUNTER_CHUNKS_VISIBLE($t4)
    store_two 0
    swc2  SCREEN_XY2, 16($v1)
    swc2  DEPTH3, 20($v1)
    beqz  look, gbx_chunk_lit
    andi  $at, look, 0xFF /* lit, or else baked */
    bnez  $at, gbx_light_chunk
    addiu $v1, 24
    load_global $t1, (gbx_light_counters + COUNTER_BAKED_VERTICES)
    nop
    addu  $t1, vertex_count
    store_global $t1, (gbx_light_counters + COUNTER_BAKED_VERTICES)

    .globl gbx_chunk_lit
gbx_chunk_lit:
    lui   $t5, %hi(gbx_frame + FRAME_TRIANGLES_LEFT)
    lui   $t6, %hi(gbx_packet_cache_used)
    lw    $t0, JOB_CACHED(object)
    lw    $t1, JOB_LOOK(object)
    lw    $t2, CACHED_LOOK($t0)
    lhu   $s6, CHUNK_TRIANGLE_COUNT(chunk)
    lw    $t5, %lo(gbx_frame + FRAME_TRIANGLES_LEFT)($t5)
    lw    $t7, %lo(gbx_packet_cache_used)($t6)
    lw    $t3, CACHED_SIZE($t0)
    lw    packet, CACHED_RECORDS($t0)
    lw    slot_shift, OBJECT_SLOT_SHIFT(object)
    addu  $t7, $t3
    sw    $t7, %lo(gbx_packet_cache_used)($t6)
    /* Only packets made afresh are checked against the budget one by one. */
    slt   $at, $t5, $s6
    xor   $t1, $t2
    or    $at, $t1
    negu  $s6
    sll   counts, $s6, NOT_LINKED_SHIFT
    beqz  $at, gbx_link_batches
    move  end, vertices
    mfc2  look, LIT_COLORS
    call  gbx_find_records
    mtc2  look, LIT_COLORS
    move  packet, $v0
    move  end, vertices
    bnez  packet, gbx_link_batches
    sll   counts, $s6, NOT_LINKED_SHIFT
    li    counts, ANY_LISTED

/* `counts` began with none of the chunk's triangles, so its parts add up to less those drawn. */
    .globl gbx_batches_linked
gbx_batches_linked:
    lui   $t4, %hi(gbx_mesh_counters + COUNTER_BACK_FACES)
    lui   $t5, %hi(gbx_frame + FRAME_TRIANGLES_LEFT)
    lw    $t0, %lo(gbx_mesh_counters + COUNTER_BACK_FACES)($t4)
    lw    $t1, %lo(gbx_frame + FRAME_TRIANGLES_LEFT)($t5)
    lw    $s6, JOB_CHUNKS_LEFT(object)
    andi  $t2, counts, BACK_FACES
    addu  $t0, $t2
    sw    $t0, %lo(gbx_mesh_counters + COUNTER_BACK_FACES)($t4)
    sra   $t3, counts, NOT_LINKED_SHIFT
    addu  $t1, $t2
    beqz  packet_size, 1f
    addu  $t1, $t3
    sw    $t1, %lo(gbx_frame + FRAME_TRIANGLES_LEFT)($t5)
1:  andi  $at, counts, ANY_LISTED
    beqz  $at, 1f
    addiu $s6, -1
    call  gbx_finish_chunk
1:  beqz  $s6, 2f
    sw    $s6, JOB_CHUNKS_LEFT(object)
    lw    chunk, JOB_CHUNK(object)
    lw    $t0, JOB_CACHED(object)
    addiu chunk, CHUNK_BYTES
    addiu $t0, CACHED_BYTES
    sw    chunk, JOB_CHUNK(object)
    b     next_chunk
    sw    $t0, JOB_CACHED(object)
2:  lw    $ra, JOB_RETURN_ADDRESS(object)
    nop
    jr    $ra
    nop
    .size gbx_draw_chunks, . - gbx_draw_chunks
