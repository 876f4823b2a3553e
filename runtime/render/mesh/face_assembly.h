/* The registers that the face loops share with their painters. They take all that there are. */
#pragma once

#include "runtime/psx/gte_assembly.h"
#include "runtime/render/mesh/loop_offsets.h"

#ifdef __ASSEMBLER__
// clang-format off

/* For a chunk. */
#define object $a0
#define counts $v0
#define scratchpad $t8
#define corner_mask $t9
#define slot_shift $s0

/* Until the face loops start. These last through calls to C. */
#define chunk $s1
#define vertices $s2
#define vertex_count $s3
#define chunk_counts $s7
#define mesh $fp
#define kept_object $s4
#define look $s5

/* A GTE register that the face loops leave alone. It leads from half a corner's address to the lit
 * colour of the same number. */
#define LIT_COLORS V0_XY

/* For a batch. */
#define end $a2
#define painter $s1
#define packet_size $s2
#define to_shades $s3
#define slots $s4
#define next_face $ra /* where a painter returns to */

/* From one plain batch to the next. */
#define least_shortfall $s5
#define job_slots $s6

/* For a batch that is checked. */
#define mirror $s5 /* the sign bit, or zero */
#define nearest_safe $s6
#define signs $s7       /* GBX_BOTH_SIGNS */
#define safe_range $s0  /* it keeps slot_shift in its low five bits, all that a shift reads */
#define last_pixel $gp /* games are built without a global pointer */

/* For a face. */
#define face $a3 /* the next one's word, once `indices` is being loaded from it */
#define indices $t7
#define packet $a1
#define corner_a $t0 /* addresses in the scratchpad */
#define corner_b $t1
#define corner_c $t2
#define corner_d $t4
#define depth $t5
#define first $t6
#define second $v1
#define area $t3
#define xy_d $fp

/* A painter gets these but `body`, the corners, xy_d, and the other two positions in the GTE. It may
 * change them all. The slot has been given the packet. */
#define slot depth
#define xy_a first
#define body second /* the packet, or with a window a word further on */
#define link area   /* the slot's, in its upper three bytes */

/* Offsets from a corner. */
#define XY 0
#define DEPTH 4
#define FOG 6

#define FIRST_POSITION 8 /* from `body` */
#define SHADE_MASK 0x3FC

/* The parts of `counts`: triangles that faced away, whether any face was listed, and the others
 * that were not linked, less any that were added. */
#define BACK_FACES 0x3FF
#define ANY_LISTED 0x400
#define NOT_LINKED_SHIFT 11
#define NOT_LINKED (1 << NOT_LINKED_SHIFT)

    .set noreorder
    .set noat

.macro call function
    addiu $sp, -16
    move  kept_object, object
    jal   \function
    move  $a1, chunk
    addiu $sp, 16
    move  object, kept_object
.endm

.macro load_global register, symbol
    lui   \register, %hi(\symbol)
    lw    \register, %lo(\symbol)(\register)
.endm

/* Stores what load_global loaded, once it has changed. */
.macro store_global register, symbol
    lui   $at, %hi(\symbol)
    sw    \register, %lo(\symbol)($at)
.endm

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

/* Where a shade's colour lies among the words of the scratchpad. */
.macro shade_offset result, shades, corner
    .if \corner
    srl   \result, \shades, 8 * \corner - 2
    .else
    sll   \result, \shades, 2
    .endif
    andi  \result, SHADE_MASK
.endm

.macro write_positions quads, base, offset, stride
    sw    xy_a, \offset(\base)
    swc2  SCREEN_XY1, \offset + \stride(\base)
    swc2  SCREEN_XY2, \offset + 2 * \stride(\base)
    .if \quads
    sw    xy_d, \offset + 3 * \stride(\base)
    .endif
.endm

/* A packet with a window enters two instructions early. */
.macro painter_entry name
    b     9f
    addiu body, packet, 4
\name:
    move  body, packet
9:
.endm

/* The packet's length is in its top byte already, and the slot leads to it. */
.macro link_and_return
    jr    next_face
    swl   link, 2(packet)
.endm
// clang-format on
#endif
