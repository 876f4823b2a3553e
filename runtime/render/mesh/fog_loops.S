/* The loop that measures fog, and the painters of fogged faces. See fogging.h and face_assembly.h. */
#include "runtime/render/mesh/face_assembly.h"

#define RATE_BITS 18
#define FULL_FOG 0x1000
#define FAINTEST_VEIL 64 /* any less fog than this adds nothing that shows */
#define POLYGON 0x2000   /* upper halves of command words */
#define QUAD 0x0800

/* Fog is linked just before the face loops, where the cache holds it together with them. */
    .section .text.hot.2_chunks.f_fog, "ax"

.macro depth_within_fog offset
    lhu   $t0, \offset + DEPTH($v0)
    addiu $v0, \offset
    slt   $at, $t0, $a2
    bnez  $at, 2f
    subu  $t0, $a1
    subu  $t0, $a2, $a1
2:  sra   $at, $t0, 31
    nor   $at, $at
    and   $t0, $at
.endm

/* (count, start, span, rate). The multiplier works on one vertex while the next is read. */
function gbx_measure_fog
    lui   $v0, SCRATCHPAD_HIGH
    sll   $a0, 3
    addu  $a0, $v0
    addu  $a2, $a1
    depth_within_fog 0
    multu $t0, $a3
1:  depth_within_fog 8
    mflo  $t1
    srl   $t1, RATE_BITS
    sh    $t1, FOG - 8($v0)
    bne   $v0, $a0, 1b
    multu $t0, $a3
    jr    $ra
    nop
    .size gbx_measure_fog, . - gbx_measure_fog

.macro combine_amounts operation, quads
    \operation $at, corner_a, corner_b
    \operation $at, corner_c
    .if \quads
    \operation $at, corner_d
    .endif
.endm

/* Takes room for a packet from the frame, and leaves it in $at. `spare` is lost. */
.macro take_packet words, spare
    load_global $at, gbx_frame + FRAME_NEXT_PACKET
    li    \spare, \words
    sb    \spare, 3($at)
    swl   link, 2($at)
    addiu \spare, $at, 4 + 4 * \words
    lui   link, %hi(gbx_frame + FRAME_NEXT_PACKET)
    sw    \spare, %lo(gbx_frame + FRAME_NEXT_PACKET)(link)
.endm

.macro veil_color result, amount
    srl   \result, \amount, 4
    sll   \result, 2
    addu  \result, xy_a
    lw    \result, %lo(gbx_veil_colors)(\result)
.endm

/* It goes after the face's own packet, so it is linked first. */
.macro veil quads, stride
    combine_amounts or, \quads
    sltiu $at, FAINTEST_VEIL
    bnez  $at, 1f
    nop
    take_packet (6 + 2 * \quads), slot
    write_positions \quads, $at, FIRST_POSITION, 8
    sll   link, $at, 8
    addiu counts, -(1 + \quads) * NOT_LINKED
    lui   xy_a, %hi(gbx_veil_colors)
    veil_color slot, corner_a
    .if \quads
    lui   xy_d, QUAD
    or    slot, xy_d
    .endif
    veil_color xy_d, corner_b
    sw    slot, 4($at)
    veil_color slot, corner_c
    sw    xy_d, 12($at)
    .if \quads
    veil_color xy_d, corner_d
    .endif
    sw    slot, 20($at)
    .if \quads
    sw    xy_d, 28($at)
    .endif
.endm

/* Starts the GTE on a corner's colour, which is in $at, and fetches the next corner's meanwhile. */
.macro fog_color corner, amount, last
    mtc2  $at, COLOR
    mtc2  \amount, IR0
    .if \last
    nop
    nop
    TOWARDS_FAR_COLOR
    .else
    shade_offset $at, xy_d, (\corner + 1)
    TOWARDS_FAR_COLOR
    addu  $at, xy_a
    lw    $at, 0($at)
    .endif
.endm

.macro load_amounts quads
    lhu   corner_a, FOG(corner_a)
    lhu   corner_b, FOG(corner_b)
    lhu   corner_c, FOG(corner_c)
    .if \quads
    lhu   corner_d, FOG(corner_d)
    .endif
.endm

/* Where a quad is folded over its diagonal on screen, its veil would be added twice. So the half
 * that faces away is flattened. `body` waits in the GTE, to free a register. */
.macro unfold
    mtc2  xy_a, SCREEN_XY0
    mtc2  body, V1_XY
    nop
    nop
    SCREEN_AREA
    load_amounts 1
    mfc2  body, AREA
    mtc2  xy_d, SCREEN_XY0
    nop
    nop
    SCREEN_AREA
    mfc2  $at, AREA
    beqz  body, 4f
    xor   $at, body
    bltz  $at, 4f /* the second half runs the other way round, unless it is folded */
    nop
    lw    $at, OBJECT_MIRROR(object)
    nop
    xor   $at, body
    bltz  $at, 5f
    nop
    mfc2  xy_d, SCREEN_XY1
    b     4f
    nop
5:  mfc2  xy_a, SCREEN_XY1
4:  mfc2  body, V1_XY
    nop
.endm

.macro fogged name, quads, stride, veiled
    painter_entry \name
    .if \quads & \veiled
    unfold
    .else
    load_amounts \quads
    .endif
    write_positions \quads, body, FIRST_POSITION, \stride
    combine_amounts and, \quads
    andi  $at, FULL_FOG
    beqz  $at, 3f
    nop
    lw    $at, JOB_RECORD(object)
    nop
    lbu   $at, RECORD_FLAGS($at)
    nop
    andi  $at, RECORD_VANISHES
    bnez  $at, vanish_\quads
    nop
3:
    .if \veiled
    veil \quads, \stride
    .endif
1:  addu  $at, face, to_shades
    lw    xy_d, -4($at)
    lw    xy_a, JOB_COLORS(object)
    swl   link, 2(packet)
    shade_offset $at, xy_d, 0
    addu  $at, xy_a
    lw    $at, 0($at)
    nop
    fog_color 0, corner_a, 0
    mfc2  corner_a, RGB2
    fog_color 1, corner_b, 0
    swc2  RGB2, FIRST_POSITION - 4 + \stride(body)
    fog_color 2, corner_c, (1 - \quads)
    .if \quads
    swc2  RGB2, FIRST_POSITION - 4 + 2 * \stride(body)
    fog_color 3, corner_d, 1
    .endif
    sll   corner_a, 8
    swl   corner_a, FIRST_POSITION - 2(body)
    jr    next_face
    swc2  RGB2, FIRST_POSITION - 4 + (2 + \quads) * \stride(body)
.endm

.macro vanish quads
vanish_\quads:
    take_packet (4 + \quads), body
    load_global body, gbx_frame_fog
    write_positions \quads, $at, FIRST_POSITION, 4
    lui   link, POLYGON | \quads * QUAD
    or    body, link
    sw    body, 4($at)
    jr    next_face
    sw    $at, 0(slot)
.endm

function gbx_paint_fogged
    fogged fogged_triangle, 0, 8, 0
    fogged fogged_quad, 1, 8, 0
    fogged fogged_textured_triangle, 0, 12, 0
    fogged fogged_textured_quad, 1, 12, 0
    fogged veiled_triangle, 0, 12, 1
    fogged veiled_quad, 1, 12, 1
    vanish 0
    vanish 1
    .size gbx_paint_fogged, . - gbx_paint_fogged

    .section .rodata.gbx_fog_painters, "a"
    .balign 4
    .globl gbx_fog_painters
gbx_fog_painters:
    .word fogged_triangle, fogged_quad, fogged_textured_triangle, fogged_textured_quad
    .word veiled_triangle, veiled_quad
