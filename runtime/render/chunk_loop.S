/* Takes each chunk of a job through projection, light and the face loops. The same loops in C took
 * 1.6 times as long, because GCC cannot schedule around the GTE or around loads.
 *
 * Two facts shape them. The GTE works on while the CPU does something else. And after a load from
 * RAM, the next five or so instructions are free if they load nothing themselves and do not need
 * its result. */
#include "runtime/render/face_registers.h"

/* Until the face loops start. These last through calls to C. */
#define chunk $s1
#define vertices $s2
#define vertex_count $s3
#define kept_object $s4
#define look $s5

#define trio $a1

    .section .text.hot.2_chunks.loops, "ax"

.macro load_most_of_trio offset
    lw    $t3, \offset + 12(trio)
    lw    $t0, \offset(trio)
    lw    $t1, \offset + 4(trio)
    lw    $t2, \offset + 8(trio)
.endm

.macro give_trio
    mtc2  $t0, V0_XY
    mtc2  $t3, V0_Z
    srl   $t3, 16
    mtc2  $t1, V1_XY
    mtc2  $t3, V1_Z
    mtc2  $t2, V2_XY
    mtc2  $t4, V2_Z
.endm

.macro call function
    addiu $sp, -16
    move  kept_object, object
    jal   \function
    move  $a1, chunk
    addiu $sp, 16
    move  object, kept_object
.endm

function gbx_draw_chunks
    lw    chunk, JOB_CHUNK(object)
    sw    $ra, JOB_RETURN_ADDRESS(object)
next_chunk:
    lw    $t0, OBJECT_MESH(object)
    lw    vertices, CHUNK_VERTICES_AT(chunk)
    lw    vertex_count, CHUNK_COUNTS(chunk)
    lw    $t5, OBJECT_TRANSLATION(object)
    lw    $t6, OBJECT_TRANSLATION + 4(object)
    lw    $t7, OBJECT_TRANSLATION + 8(object)
    addu  vertices, $t0
    move  trio, vertices
    srl   $at, vertex_count, 16
    andi  $at, CHUNK_HAS_ORIGIN
    beqz  $at, 1f
    andi  vertex_count, 0xFF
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
1:  load_most_of_trio 0
    lw    $t4, 16(trio)
    ctc2  $t5, TRANSLATION_X
    ctc2  $t6, TRANSLATION_Y
    ctc2  $t7, TRANSLATION_Z
    lui   $v0, SCRATCHPAD_HIGH
    give_trio
    sll   $v1, vertex_count, 3
    addu  $v1, $v0
1:  PROJECT_THREE
    load_most_of_trio 20
    addiu $v0, 24
    swc2  SCREEN_XY0, -24($v0)
    swc2  DEPTH1, -20($v0)
    swc2  SCREEN_XY1, -16($v0)
    swc2  DEPTH2, -12($v0)
    swc2  SCREEN_XY2, -8($v0)
    lw    $t4, 36(trio)
    swc2  DEPTH3, -4($v0)
    give_trio
    bne   $v0, $v1, 1b
    addiu trio, 20

    lhu   look, OBJECT_LOOK(object)
    lui   $t4, %hi(gbx_mesh_counters)
    beqz  look, count_chunk
    andi  $at, look, 0xFF /* lit, or else baked */
    bnez  $at, 1f
    lui   $t0, %hi(gbx_light_counters + COUNTER_BAKED_VERTICES)
    lw    $t1, %lo(gbx_light_counters + COUNTER_BAKED_VERTICES)($t0)
    nop
    addu  $t1, vertex_count
    b     count_chunk
    sw    $t1, %lo(gbx_light_counters + COUNTER_BAKED_VERTICES)($t0)
1:  call  gbx_light_chunk
    lui   $t4, %hi(gbx_mesh_counters)

count_chunk:
    addiu $t4, %lo(gbx_mesh_counters)
    lui   $t5, %hi(gbx_frame + FRAME_TRIANGLES_LEFT)
    lui   $t6, %hi(gbx_packet_cache_used)
    lw    $t0, JOB_CACHED(object)
    lw    $t1, JOB_LOOK(object)
    lw    $t2, CACHED_LOOK($t0)
    lhu   $s6, CHUNK_TRIANGLE_COUNT(chunk)
    lw    $t5, %lo(gbx_frame + FRAME_TRIANGLES_LEFT)($t5)
    lw    $t7, %lo(gbx_packet_cache_used)($t6)
    lw    $t3, CACHED_SIZE($t0)
    lw    $t8, COUNTER_VERTICES($t4)
    lw    $t9, COUNTER_CHUNKS_VISIBLE($t4)
    lw    packet, CACHED_RECORDS($t0)
    addu  $t7, $t3
    sw    $t7, %lo(gbx_packet_cache_used)($t6)
    addu  $t8, vertex_count
    sw    $t8, COUNTER_VERTICES($t4)
    addiu $t9, 1
    sw    $t9, COUNTER_CHUNKS_VISIBLE($t4)
    lw    slot_shift, OBJECT_SLOT_SHIFT(object)
    /* Only packets made afresh are checked against the budget one by one. */
    slt   $at, $t5, $s6
    xor   $t1, $t2
    or    $at, $t1
    negu  $s6
    sll   counts, $s6, NOT_LINKED_SHIFT
    beqz  $at, gbx_link_batches
    move  end, vertices
    call  gbx_find_records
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
