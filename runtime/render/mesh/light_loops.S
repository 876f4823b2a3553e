/* Lights a chunk's shades, for chunk_loop.S, which says what shapes the loops. The GTE holds the
 * light. Each loop reads a little past its input. */
#include "runtime/render/mesh/face_assembly.h"

#define normals $a1
#define lit $v1 /* as projecting leaves it */
#define to_colors $a2
#define normals_end $a3
#define trios_end $t7
#define third $v0
#define method $t9
#define started $s6
#define count chunk_counts

    .section .text.hot.2_chunks.b_light, "ax"

/* The third normal is loaded a round ahead. So the last load can come after every shift, and what
 * follows the GTE's work is free. */
.macro load_trio
    lw    $t0, 0(normals)
    lw    $t1, 4(normals)
    move  $t2, third
    sll   $t3, $t0, 8
    sll   $t4, $t1, 8
    sll   $t5, third, 8
    lw    third, 20(normals)
.endm

.macro give_trio
    mtc2  $t0, V0_XY
    mtc2  $t3, V0_Z
    mtc2  $t1, V1_XY
    mtc2  $t4, V1_Z
    mtc2  $t2, V2_XY
    mtc2  $t5, V2_Z
.endm

.macro trios colored, last
1:
    .if \colored
    LIGHT_THREE
    .else
    LIGHT_THREE_WHITE
    .endif
    addiu normals, 12
    load_trio
    .if \colored
    addu  $t6, normals, to_colors
    lw    $t6, 0($t6)
    .endif
    addiu lit, 12
    give_trio
    .if \colored
    mtc2  $t6, COLOR
    .endif
    swc2  RGB0, -12(lit)
    swc2  RGB1, -8(lit)
    bne   normals, \last, 1b
    swc2  RGB2, -4(lit)
.endm

function gbx_light_chunk
    lui   $t8, SCRATCHPAD_HIGH
    lw    started, CYCLE_COUNTER($t8)
    lw    normals, CHUNK_SHADES_AT(chunk)
    lw    method, OBJECT_LIGHT_METHOD(object)
    addu  normals, mesh
    srl   trios_end, chunk_counts, 24
    srl   count, chunk_counts, 8
    andi  count, 0xFF
    sll   to_colors, count, 2
    addu  normals_end, normals, to_colors
    lw    third, 8(normals)
    load_trio
    give_trio
    bnez  method, not_neutral
    sll   trios_end, 2
    trios 0, normals_end

lighting_done:
    lui   $t8, SCRATCHPAD_HIGH
    srl   $t4, $t8, 1
    sll   $t0, vertex_count, 3
    addu  $t4, $t0
    lui   $t0, %hi(gbx_light_counters)
    addiu $t0, %lo(gbx_light_counters)
    lw    $t1, CYCLE_COUNTER($t8)
    lw    $t2, COUNTER_LIGHT_CYCLES($t0)
    lw    $t3, COUNTER_NORMALS($t0)
    mtc2  $t4, LIT_COLORS
    subu  $t1, started
    andi  $t1, 0xFFFF
    addu  $t2, $t1
    sw    $t2, COUNTER_LIGHT_CYCLES($t0)
    addu  $t3, count
    b     gbx_chunk_lit
    sw    $t3, COUNTER_NORMALS($t0)

not_neutral:
    bgtz  method, 1f
    nop
    load_global $t0, gbx_light_stretched
    call  $t0
    b     lighting_done
    nop
1:  beqz  trios_end, one_by_one
    addu  trios_end, normals
    lwc2  COLOR, 0(normals_end)
    nop
    nop
    trios 1, trios_end

one_by_one:
    beq   normals, normals_end, lighting_done
    addu  to_colors, normals
    lw    $t0, 0(normals)
    lw    $t2, 0(to_colors)
    sll   $t1, $t0, 8
1:  mtc2  $t0, V0_XY
    mtc2  $t1, V0_Z
    mtc2  $t2, COLOR
    addiu normals, 4
    addiu to_colors, 4
    LIGHT_ONE
    addiu lit, 4
    lw    $t0, 0(normals)
    lw    $t2, 0(to_colors)
    sll   $t1, $t0, 8
    bne   normals, normals_end, 1b
    swc2  RGB2, -4(lit)
    b     lighting_done
    nop
    .size gbx_light_chunk, . - gbx_light_chunk
