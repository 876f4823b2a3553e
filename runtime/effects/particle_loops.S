/* The GTE follows a particle's path with its light matrix, and blends its colour as it would fog.
 * The fog's slope, which it multiplies by the perspective, gives the size on screen. Each product
 * and GTE command is started early, and the next particle is loaded while they run. The same loop
 * in C took twice as long. */
#include "runtime/effects/particle_loops.h"
#include "runtime/psx/gte_assembly.h"

#define IR0 $8
#define MAC0 $24
#define FOG_SLOPE $27
#define FOLLOW_PATH cop2 0x4AE012 /* light directions × V1, to IR1..3 */
#define BLEND_COLORS cop2 0x780010

#define pool $a0
#define link $a1
#define packet $a2
#define packets_end $a3
#define life $v1
#define left $v0
#define far_corner $v0
#define path0 $t4
#define path1 $t5
#define path2 $t6
#define path3 $t7
#define path4 $t8
#define next $t9
#define job $at
#define last_size $s0
#define growth $s1
#define depth_range $s2
#define low_bits $s3
#define frame $s4
#define depth $s5
#define corner $s6
#define extent $s7
#define now $fp
#define nearest $gp
#define length $ra

#define SAVED_BYTES 48

    .set noreorder
    .set noat

.macro saved_registers operation
    \operation $s0, 0($sp)
    \operation $s1, 4($sp)
    \operation $s2, 8($sp)
    \operation $s3, 12($sp)
    \operation $s4, 16($sp)
    \operation $s5, 20($sp)
    \operation $s6, 24($sp)
    \operation $s7, 28($sp)
    \operation $ra, 32($sp)
    \operation $fp, 36($sp)
    \operation $gp, 40($sp)
.endm

.macro particle_loop name, textured, bytes
    .section .text.hot.8_particles.\name, "ax"
function \name
    addiu $sp, -SAVED_BYTES
    saved_registers sw
    addu  next, pool, link
    lw    life, 0(next)
    lw    path0, 4(next)
    lw    path1, 8(next)
    lw    path2, 12(next)
    lw    path3, 16(next)
    lw    path4, 20(next)
    lui   job, SCRATCHPAD_HIGH
    lw    last_size, PARTICLE_JOB_SIZE(job)
    lw    growth, PARTICLE_JOB_GROWTH(job)
    lw    now, PARTICLE_JOB_NOW(job)
    lw    nearest, PARTICLE_JOB_NEAREST(job)
    lui   length, (\bytes / 4 - 1) << 8
    andi  link, life, 0xFFFF
    li    $t0, 4096
    mtc2  $t0, V1_Z
    lw    depth_range, PARTICLE_JOB_DEPTH_RANGE(job)
    li    low_bits, 0x7FFF7FFF

    /* The share of its life that is left, in Q12. */
1:  subu  $t0, life, now
    subu  $t0, link
    srl   $t0, 12
    srl   $t1, path4, 16
    multu $t0, $t1
    addu  next, pool, link
    lw    life, 0(next)
    ctc2  path0, $8
    ctc2  path1, $9
    ctc2  path2, $10
    ctc2  path3, $11
    ctc2  path4, $12
    mflo  left
    srl   left, 8
    mtc2  left, IR0
    mult  left, left
    lw    frame, PARTICLE_JOB_FRAME_COUNT(job)
    BLEND_COLORS

    /* Where it is, and how large. */
    lw    path4, 20(next)
    mflo  $t1
    srl   $t1, 12
    sll   $t1, 16
    or    $t1, left
    mtc2  $t1, V1_XY
    mult  left, growth
    lw    corner, PARTICLE_JOB_ASPECT(job)
    FOLLOW_PATH
    lw    path0, 4(next)
    mflo  $t0
    sra   $t0, 12
    addu  $t0, last_size
    mfc2  $t1, IR1
    mfc2  $t2, IR2
    mfc2  $t3, IR3
    ctc2  $t0, FOG_SLOPE
    mtc2  $t3, V0_Z
    andi  $t1, 0xFFFF
    sll   $t2, 16
    or    $t1, $t2
    mtc2  $t1, V0_XY
    mult  frame, left
    lw    $t1, PARTICLE_JOB_LAST_PIXEL(job)
    PROJECT_ONE
    lw    path1, 8(next)
.if \textured
    mflo  frame
    srl   frame, 12
    sll   frame, 4
    addu  frame, job
.endif
    mfc2  extent, MAC0
    mfc2  depth, DEPTH3
    srl   $t0, extent, 8
    multu corner, $t0
    mfc2  corner, SCREEN_XY2
    lw    path3, 16(next)

    /* It is hidden if it is too near or far, or beside the view. Bit 15 of a corner is
     * flipped, so that x never borrows from y; the GPU does not read it. */
    subu  $t2, depth, nearest
    sltu  $t2, depth_range, $t2
    srl   extent, 16
    addiu extent, 1
    sll   extent, 16
    xori  corner, 0x8000
    mflo  $t3
    srl   $t3, 16
    addiu $t3, 1
    or    extent, $t3
    srl   $t0, extent, 1
    and   $t0, low_bits
    subu  corner, $t0
    addu  far_corner, corner, extent
    subu  $t1, corner
    xori  $t0, far_corner, 0x8000
    or    $t1, $t0
    or    $t1, low_bits
    bne   $t1, low_bits, 2f
    lw    $t1, PARTICLE_JOB_SLOT_SHIFT(job)
    bnez  $t2, 2f
    lw    $t2, PARTICLE_JOB_SLOTS(job)
    beq   packet, packets_end, 4f
    srlv  depth, depth, $t1

    sll   depth, 2
    addu  depth, $t2
.if \textured
    lw    $t0, PARTICLE_JOB_FRAMES + 0(frame)
    lw    $t1, PARTICLE_JOB_FRAMES + 4(frame)
    lw    $t2, PARTICLE_JOB_FRAMES + 8(frame)
    lw    frame, PARTICLE_JOB_FRAMES + 12(frame)
    sw    $t0, 12(packet)
    lw    $t0, 0(depth)
    swc2  RGB2, 4(packet)
    sw    corner, 8(packet)
    addu  corner, $t3
    sw    corner, 16(packet)
    sw    $t1, 20(packet)
    subu  $t3, far_corner, $t3
    sw    $t3, 24(packet)
    sw    $t2, 28(packet)
    sw    far_corner, 32(packet)
    sw    frame, 36(packet)
.else
    lw    $t1, PARTICLE_JOB_MODE(job)
    lw    $t0, 0(depth)
    sw    $t1, 4(packet)
    swc2  RGB2, 8(packet)
    sw    corner, 12(packet)
    sw    extent, 16(packet)
.endif
    sw    packet, 0(depth)
    or    $t0, length
    sw    $t0, 0(packet)
    addiu packet, \bytes
2:  lw    path2, 12(next)
    bnez  link, 1b
    andi  link, life, 0xFFFF

    move  $v0, packet
    saved_registers lw
    jr    $ra
    addiu $sp, SAVED_BYTES

4:  lw    $t0, PARTICLE_JOB_DROPPED(job)
    nop
    addiu $t0, 1
    b     2b
    sw    $t0, PARTICLE_JOB_DROPPED(job)
    .size \name, . - \name
.endm

particle_loop gbx_draw_particle_quads, 1, PARTICLE_QUAD_BYTES
particle_loop gbx_draw_particle_squares, 0, PARTICLE_SQUARE_BYTES
