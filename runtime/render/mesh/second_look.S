/* Judges a face that a checked loop has doubts about: one near the camera or `far`, or a decal. Its
 * tests are those of warp.h. */
#include "runtime/render/mesh/choice_assembly.h"
#include "runtime/render/mesh/face_assembly.h"

#define farthest depth
#define nearest first

/* Of an edge, when no more is needed of the first three. */
#define length second
#define change area

/* These have constant values, and are borrowed. */
#define mask corner_mask
#define allowed scratchpad

#define MOST_PIXELS 511 /* GP0_MAX_SPAN_Y */

/* As in gbx_tolerance. */
#define FINE_TEXEL 128
#define STRICTEST 5
#define LOOSEST 20

    .section .text.hot.2_chunks.h_second_look, "ax"

.macro outside_guard corner
    lw    $at, XY(\corner)
    nop
    subu  xy_d, $at, second
    or    mask, xy_d
    subu  xy_d, area, $at
    or    mask, xy_d
.endm

/* An edge's length, and its change in depth. */
.macro measure from, to, pixels, depths
    lh    \pixels, XY(\from)
    lh    $at, XY(\to)
    lh    \depths, XY + 2(\from)
    subu  \pixels, $at
    absolute \pixels, lh $at, XY + 2(\to)
    nop
    subu  \depths, $at
    absolute \depths, nop
    slt   $at, \pixels, \depths
    beqz  $at, 8f
    addu  $at, \pixels, \depths
    move  \depths, \pixels
8:  srl   \depths, 1
    subu  \pixels, $at, \depths
    lhu   \depths, DEPTH(\from)
    lhu   $at, DEPTH(\to)
    nop
    subu  \depths, $at
    absolute \depths, nop
.endm

/* With the first half's area in the GTE. It leaves $at zero, and what a painter needs, for a face to
 * draw as it is; and otherwise what to add to `counts` for each triangle. */
function gbx_look_again
    lhu   nearest, DEPTH(corner_a)
    lhu   second, DEPTH(corner_b)
    lhu   area, DEPTH(corner_c)
    keep_least nearest, second, lhu xy_d, DEPTH(corner_d)
    keep_least nearest, area, nop
    keep_least nearest, xy_d, nop
    lw    second, OBJECT_FAR(object)
    lw    area, JOB_SPLIT_DEPTH(object)
    slt   $at, nearest, second
    beqz  $at, hidden
    slt   $at, nearest, area
    beqz  $at, check_facing
    move  mask, $zero

    lw    second, OBJECT_NEAREST_COARSE(object)
    lw    area, OBJECT_VIEW(object)
    slt   $at, second, nearest
    beqz  $at, at_the_camera
    nop
    lw    second, VIEW_GUARD_FIRST(area)
    lw    area, VIEW_GUARD_LAST(area)
    .irp corner, corner_a, corner_b, corner_c, corner_d
    outside_guard \corner
    .endr
    sll   $at, mask, 16
    or    $at, mask
    bltz  $at, split
    li    mask, 1 /* it may warp */

check_facing:
    mfc2  area, AREA
    lwc2  SCREEN_XY0, XY(corner_d)
    xor   area, mirror
    bgtz  area, 1f
    nop
    SCREEN_AREA
    mfc2  area, AREA
    li    $at, 1
    negu  area
    xor   area, mirror
    blez  area, give_back
1:  lw    xy_d, JOB_RECORD(object)
    beqz  mask, whole
    nop

    lhu   area, RECORD_TEXEL_SIZE(xy_d)
    lw    second, OBJECT_SIZE(object)
    lbu   mask, RECORD_FLAGS(xy_d)
    multu area, second
    andi  mask, RECORD_DOUBLE_TOLERANCE
    li    allowed, LOOSEST
    mfhi  second
    mflo  area
    srl   area, 12
    sltiu $at, area, 2 * FINE_TEXEL
    sltu  $at, second, $at
    beqz  $at, 1f
    addiu area, -FINE_TEXEL
    bltz  area, 1f
    li    allowed, STRICTEST
    sll   $at, area, 4
    subu  $at, area
    srl   $at, 7
    addu  allowed, $at
1:  sllv  allowed, allowed, mask
    addu  $at, nearest, farthest
    multu allowed, $at
    measure corner_b, corner_c, length, change
    mflo  allowed
    measure corner_a, corner_d, xy_d, mask
    multu length, change
    addu  length, xy_d
    sltiu $at, length, MOST_PIXELS + 1
    beqz  $at, split
    addu  change, mask
    mflo  $at
    sltu  $at, allowed, $at
    bnez  $at, split
    srl   change, 2
    bne   corner_c, corner_d, 1f
    nop
    multu xy_d, mask
    measure corner_a, corner_b, length, change
    mflo  $at
    sltu  $at, allowed, $at
    bnez  $at, split
    nop
1:  multu length, change
    lw    xy_d, JOB_RECORD(object)
    mflo  $at
    sltu  $at, allowed, $at
    bnez  $at, split
    nop

whole:
    lbu   area, RECORD_FLAGS(xy_d)
    load_global second, gbx_frame + FRAME_SLOTS
    andi  area, RECORD_DECALS
    beqz  area, 1f
    srlv  slot, farthest, slot_shift
    srlv  slot, nearest, slot_shift
1:  sll   slot, 2
    addu  slot, slots
    addiu area, second, 4 * LAST_SLOT
    keep_least slot, area, lw xy_d, XY(corner_d)
    slt   $at, slot, second
    beqz  $at, 1f
    nop
    move  slot, second
1:  b     give_back
    move  $at, $zero

at_the_camera:
    lw    second, OBJECT_NEAR(object)
    nop
    slt   $at, farthest, second
    bnez  $at, hidden
split:
    move  slot, $zero
list:
    load_global area, gbx_next_listed
    lw    second, JOB_RECORD(object)
    addiu $at, face, -4
    sw    $at, LISTED_WORD(area)
    sw    slot, LISTED_SLOT(area)
    sw    second, LISTED_RECORD(area)
    addiu area, LISTED_BYTES
    store_global area, gbx_next_listed
    ori   counts, ANY_LISTED
hidden:
    li    $at, NOT_LINKED
give_back:
    lui   scratchpad, SCRATCHPAD_HIGH
    jr    $ra
    ori   corner_mask, scratchpad, CORNER_MASK
    .size gbx_look_again, . - gbx_look_again

/* It has no packet, so the slot gets back what it held. */
function gbx_listing_painter
    srl   link, 8
    b     list
    sw    link, 0(slot)
    .size gbx_listing_painter, . - gbx_listing_painter
