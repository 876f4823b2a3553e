/* Tests a run of chunks' boxes: see culling.c. In C it took half as long again. */
#include "runtime/psx/gte_assembly.h"
#include "runtime/render/mesh/culling.h"
#include "runtime/render/mesh/loop_offsets.h"

#define chunk $a0
#define end $a1
#define cached $a2
#define seen $a3
#define frustum $gp /* games are built without a global pointer */

/* The next box, which is loaded while the GTE works on this one. */
#define center_xy $t0
#define both_z $t1
#define half_xy $t2

/* The centre, and how far the box reaches from it in depth and across a pair of edges. */
#define x $t3
#define y $t4
#define z $t5
#define depth $t6
#define first_reach $t7
#define second_reach $t8

#define nearest $v0
#define farthest $v1
#define origin_z $t9

#define TO_UNITS 8 /* from a Q12 product of bounds steps */

#define HALVES_BY_LIGHTS cop2 0x42E012 /* a matrix × V1, with no shift */
#define HALVES_BY_COLORS cop2 0x44E012

    .set noreorder
    .set noat
    .section .text.hot.4_culling, "ax"

/* With the edges' distance from the middle in the multiplier. It leaves $at negative if the box is
 * beyond either, and their distances from the centre in `across` and `other`. */
.macro test_edges across, other
    sra   first_reach, TO_UNITS - 1
    sra   second_reach, TO_UNITS - 1
    mfhi  $at
    addiu $at, CULLING_MARGIN
    subu  \other, $at, \across
    addu  \across, $at
    addu  $at, \across, first_reach
    addu  depth, \other, second_reach
    or    $at, depth
.endm

/* Makes `nearest` negative if the box crosses either edge. */
.macro note_crossing across, other
    subu  \across, first_reach
    subu  \other, second_reach
    or    \across, \other
    sra   \across, 31
    or    nearest, \across
.endm

function gbx_test_boxes
    lui   frustum, SCRATCHPAD_HIGH
    lw    center_xy, CHUNK_CENTER_XY(chunk)
    lw    both_z, CHUNK_CENTER_AND_HALF_Z(chunk)
    lw    half_xy, CHUNK_HALF_XY(chunk)
    lw    origin_z, FRUSTUM_TRANSLATION + 8(frustum)
    mtc2  center_xy, V0_XY
    mtc2  both_z, V0_Z
    b     turn_center
    nop

next_box:
    lw    $at, FRUSTUM_CACHED_STEP(frustum)
    beq   chunk, end, done
    addu  cached, $at
    mtc2  half_xy, V1_XY
test_box:
    mtc2  both_z, V1_Z
    mfc2  z, MAC3
    mfc2  x, MAC1
    mfc2  y, MAC2
    HALVES_BY_LIGHTS
    lw    farthest, FRUSTUM_SLOPE_X(frustum)
    lw    center_xy, CHUNK_BYTES + CHUNK_CENTER_XY(chunk)
    lw    both_z, CHUNK_BYTES + CHUNK_CENTER_AND_HALF_Z(chunk)
    lw    half_xy, CHUNK_BYTES + CHUNK_HALF_XY(chunk)
    addiu chunk, CHUNK_BYTES
    sra   z, TO_UNITS
    addu  z, origin_z
    sll   $at, z, 1
    mult  $at, farthest
    sra   x, TO_UNITS
    mfc2  depth, MAC1
    mfc2  first_reach, MAC2
    mfc2  second_reach, MAC3
    mtc2  center_xy, V0_XY
    mtc2  both_z, V0_Z
    sra   depth, TO_UNITS - 1
    lw    $at, FRUSTUM_NEAR(frustum)
    ROTATE_EXACTLY
    addu  farthest, z, depth
    slt   $at, farthest, $at
    bnez  $at, next_box
    srl   both_z, 16

    lw    $at, FRUSTUM_TRANSLATION(frustum)
    subu  nearest, z, depth
    addu  x, $at
    test_edges x, center_xy
    bltz  $at, next_box
    lw    $at, FRUSTUM_FAR(frustum)
    lw    depth, FRUSTUM_SLOPE_Y(frustum)
    slt   $at, nearest
    bnez  $at, next_box
    sll   z, 1

    HALVES_BY_COLORS
    mult  z, depth
    addiu nearest, -CULLING_MARGIN
    addiu farthest, CULLING_MARGIN
    note_crossing x, center_xy
    lw    $at, FRUSTUM_TRANSLATION + 4(frustum)
    sra   y, TO_UNITS
    addu  y, $at
    mfc2  first_reach, MAC2
    mfc2  second_reach, MAC3
    ROTATE_EXACTLY /* the next centre again */
    test_edges y, center_xy
    bltz  $at, next_box
    lw    $at, FRUSTUM_FAR(frustum)
    note_crossing y, center_xy
    subu  $at, farthest
    addiu $at, -2 * CULLING_MARGIN
    sra   $at, 31
    or    nearest, $at
    addiu $at, chunk, -CHUNK_BYTES
    sw    $at, SIGHTING_CHUNK(seen)
    sw    cached, SIGHTING_CACHED(seen)
    sw    nearest, SIGHTING_NEAREST(seen)
    sw    farthest, SIGHTING_FARTHEST(seen)
    b     next_box
    addiu seen, SIGHTING_BYTES

turn_center:
    ROTATE_EXACTLY
    srl   both_z, 16
    b     test_box
    mtc2  half_xy, V1_XY
done:
    jr    $ra
    move  $v0, seen
    .size gbx_test_boxes, . - gbx_test_boxes
