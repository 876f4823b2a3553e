/* The loops that touch every vertex and face. The same loops in C took 1.6 times as long, because
 * GCC cannot schedule around the GTE or around loads.
 *
 * Two facts shape them. The GTE works on while the CPU does something else. And after a load from
 * RAM, the next few instructions that do not need its result are free. */
#include "runtime/psx/gte_assembly.h"
#include "runtime/render/face_loops.h"


#define CORNER_MASK 0x3F8 /* GBX_CORNER_MASK */
#define SHADE_MASK 0x3FC
#define GOURAUD_TO_SIGN 3 /* shifts GP0_GOURAUD in a command word to the sign bit */

    .set noreorder
    .set noat
    .section .text.hot.2_chunks.loops, "ax"

.macro load_trio
    lw    $t0, 0($a0)
    lw    $t3, 12($a0)
    lw    $t1, 4($a0)
    lw    $t2, 8($a0)
    lw    $t4, 16($a0)
.endm

function gbx_project_vertices
    load_trio
    lui   $v0, SCRATCHPAD_HIGH
    sll   $a1, 3
    addu  $a1, $v0
1:  mtc2  $t0, V0_XY
    mtc2  $t3, V0_Z
    srl   $t3, 16
    mtc2  $t1, V1_XY
    mtc2  $t3, V1_Z
    mtc2  $t2, V2_XY
    mtc2  $t4, V2_Z
    addiu $a0, 20
    addiu $v0, 24
    PROJECT_THREE
    load_trio
    swc2  SCREEN_XY0, -24($v0)
    swc2  DEPTH1, -20($v0)
    swc2  SCREEN_XY1, -16($v0)
    swc2  DEPTH2, -12($v0)
    swc2  SCREEN_XY2, -8($v0)
    bne   $v0, $a1, 1b
    swc2  DEPTH3, -4($v0)
    jr    $ra
    nop
    .size gbx_project_vertices, . - gbx_project_vertices

.macro load_normals
    lw    $t0, 0($a0)
    lw    $t1, 4($a0)
    lw    $t2, 8($a0)
    sll   $t3, $t0, 8
    sll   $t4, $t1, 8
    sll   $t5, $t2, 8
.endm

function gbx_light_one_color
    load_normals
    sll   $a1, 2
    addu  $a1, $a0
    lwc2  COLOR, 0($a1)
1:  mtc2  $t0, V0_XY
    mtc2  $t3, V0_Z
    mtc2  $t1, V1_XY
    mtc2  $t4, V1_Z
    mtc2  $t2, V2_XY
    mtc2  $t5, V2_Z
    addiu $a0, 12
    addiu $a2, 12
    LIGHT_THREE
    load_normals
    swc2  RGB0, -12($a2)
    swc2  RGB1, -8($a2)
    bne   $a0, $a1, 1b
    swc2  RGB2, -4($a2)
    jr    $ra
    nop
    .size gbx_light_one_color, . - gbx_light_one_color

.macro load_shade
    lw    $t0, 0($a0)
    lw    $t2, 0($a3)
    sll   $t1, $t0, 8
.endm

function gbx_light_many_colors
    sll   $a1, 2
    addu  $a1, $a0
    move  $a3, $a1
    load_shade
1:  mtc2  $t0, V0_XY
    mtc2  $t1, V0_Z
    mtc2  $t2, COLOR
    addiu $a0, 4
    addiu $a3, 4
    LIGHT_ONE
    load_shade
    addiu $a2, 4
    bne   $a0, $a1, 1b
    swc2  RGB2, -4($a2)
    jr    $ra
    nop
    .size gbx_light_many_colors, . - gbx_light_many_colors

/* The face loops. */

#define face $a0 /* the next one, once its indices are being loaded */
#define end $a1
#define packet $a2
#define job $a3
#define corner_a $t0 /* addresses in the scratchpad */
#define corner_b $t1
#define corner_c $t2
#define corner_d $t3
#define indices $t4
#define depth $t5
#define xy_a $t6
#define xy_d $t7
#define scratchpad $t8
#define corner_mask $t9
#define counts $v0 /* drawn, and in the high half facing away */
#define spare $v1
#define mirror $s0
#define slots $s1
#define slot_shift $s2
#define packet_size $s3
#define length $s4
#define first_position $s5
#define corner_size $s6
#define to_shades $s7
#define command $fp
#define last_pixel $gp /* games are built without a global pointer */
#define nearest_safe $ra
#define LAYOUT_ARGUMENT 16
#define FRAME_BYTES 48

.macro saved_registers operation, lit, checked
    .set offset, 0
    .irp register, s0, s1, s2, s3, s4, s5, s6
    \operation $\register, offset($sp)
    .set offset, offset + 4
    .endr
    .if \lit
    \operation to_shades, 28($sp)
    \operation command, 32($sp)
    .endif
    .if \checked
    \operation nearest_safe, 36($sp)
    .endif
.endm

/* A face's word has its top bit set, so an arithmetic shift supplies the scratchpad's address. */
.macro unpack_start
    andi  corner_a, indices, CORNER_MASK
    or    corner_a, scratchpad
.endm

.macro unpack_rest quads
    srl   corner_b, indices, 7
    andi  corner_b, CORNER_MASK
    or    corner_b, scratchpad
    sra   corner_c, indices, 14
    and   corner_c, corner_mask
    .if \quads
    sra   corner_d, indices, 21
    and   corner_d, corner_mask
    .endif
.endm

.macro unpack quads
    unpack_start
    unpack_rest \quads
.endm

.macro go_on name
    bne   face, end, \name\()_face
    addu  packet, packet_size
.endm

/* Goes back to `target` unless all corners are beyond one edge of the screen; x and y are tested at once,
 * by their sign bits. It is needed only when the first corner, in xy_a, is off the screen. */
.macro test_edges quads, target
    lw    depth, 0(corner_b)
    lw    spare, 0(corner_c)
    .if \quads
    lw    xy_d, 0(corner_d)
    .endif
    and   $at, xy_a, depth
    and   $at, spare
    subu  xy_a, last_pixel, xy_a
    subu  depth, last_pixel, depth
    subu  spare, last_pixel, spare
    and   xy_a, depth
    and   xy_a, spare
    .if \quads
    and   $at, xy_d
    subu  xy_d, last_pixel, xy_d
    and   xy_a, xy_d
    .endif
    or    $at, xy_a
    sll   spare, $at, 16
    or    $at, spare
    bgez  $at, \target
    nop
.endm

/* Starts the GTE on the first three corners' area. Meanwhile it finds the greatest depth, by which
 * faces are sorted so that a floor is drawn before whatever stands on it. The area ends up in
 * `spare`, one instruction later. */
.macro area_and_depth quads, checked
    lw    depth, 4(corner_a)
    lw    xy_a, 4(corner_b)
    SCREEN_AREA
    lw    xy_d, 4(corner_c)
    .if \quads
    lw    spare, 4(corner_d)
    .endif
    .if !\checked
    lw    indices, 4(face)
    addiu face, 4
    .endif
    slt   $at, depth, xy_a
    beqz  $at, 1f
    .if \quads
    slt   $at, xy_d, spare
    move  depth, xy_a
1:  beqz  $at, 1f
    slt   $at, depth, xy_d
    move  xy_d, spare
    slt   $at, depth, xy_d
    .else
    slt   $at, depth, xy_d
    move  depth, xy_a
    slt   $at, depth, xy_d
    .endif
1:  beqz  $at, 1f
    mfc2  spare, AREA
    move  depth, xy_d
1:
.endm

/* Leaves the shade's colour in `spare`, one instruction later. */
.macro shade_color shift
    srl   spare, xy_d, \shift
    andi  spare, SHADE_MASK
    or    spare, scratchpad
    lw    spare, 0(spare)
.endm

.macro write_colors quads
    addu  spare, face, to_shades
    lw    xy_d, -4(spare)
    addu  $at, packet, first_position
    addiu counts, 1
    sll   spare, xy_d, 2
    andi  spare, SHADE_MASK
    or    spare, scratchpad
    lw    spare, 0(spare)
    sll   xy_a, command, GOURAUD_TO_SIGN
    or    spare, command
    bgez  xy_a, 1f
    sw    spare, -4($at)
    .irp shift, 6, 14, 22
    .if \quads || \shift < 22
    shade_color \shift
    addu  $at, corner_size
    sw    spare, -4($at)
    .endif
    .endr
1:
.endm

.macro face_loop name, lit, checked, quads
    .type \name, @function
\name:
    lw    $t0, LAYOUT_ARGUMENT($sp)
    addiu $sp, -FRAME_BYTES
    saved_registers sw, \lit, \checked
    lw    slots, JOB_SLOTS(job)
    lw    slot_shift, JOB_SLOT_SHIFT(job)
    lw    mirror, JOB_MIRROR(job)
    .if \checked
    lw    last_pixel, JOB_LAST_PIXEL(job)
    lw    nearest_safe, JOB_NEAREST_SAFE(job)
    .endif
    lw    indices, 0(face)
    andi  packet_size, $t0, 0xFF
    srl   first_position, $t0, 8
    andi  first_position, 0xFF
    srl   corner_size, $t0, 16
    andi  corner_size, 0xFF
    addiu length, packet_size, -4
    sll   length, 22
    sll   end, 2
    .if \lit
    move  to_shades, end
    srl   command, $t0, 24
    sll   command, 24
    .endif
    addu  end, face
    move  counts, $zero
    lui   scratchpad, SCRATCHPAD_HIGH
    ori   corner_mask, scratchpad, CORNER_MASK
    .if \checked
    /* The loop has no register left for both. */
    sw    job, 40($sp)
    lw    job, JOB_SAFE_RANGE(job)
    .endif
    unpack \quads

\name\()_face:
    .if \checked
    lw    xy_a, 0(corner_a)
    lw    indices, 4(face)
    addiu face, 4
    subu  $at, last_pixel, xy_a
    or    $at, xy_a
    sll   spare, $at, 16
    or    $at, spare
    bltz  $at, \name\()_at_edge
    .endif
\name\()_in_view:
    lwc2  SCREEN_XY0, 0(corner_a)
    lwc2  SCREEN_XY1, 0(corner_b)
    lwc2  SCREEN_XY2, 0(corner_c)
    area_and_depth \quads, \checked
    .if \checked
    subu  $at, depth, nearest_safe
    sltu  $at, job
    beqz  $at, \name\()_doubtful
    .endif
    lw    xy_a, 0(corner_a)
    xor   spare, mirror
    slt   spare, mirror, spare
    beqz  spare, \name\()_faces_away
    .if \quads
    lw    xy_d, 0(corner_d)
    .else
    nop
    .endif
    unpack \quads

\name\()_draw:
    srlv  depth, depth, slot_shift
    sll   depth, 2
    addu  depth, slots
    lw    spare, 0(depth)
    addu  $at, packet, first_position
    sw    xy_a, 0($at)
    addu  $at, corner_size
    swc2  SCREEN_XY1, 0($at)
    addu  $at, corner_size
    swc2  SCREEN_XY2, 0($at)
    .if \quads
    addu  $at, corner_size
    sw    xy_d, 0($at)
    .endif
    or    spare, length
    sw    spare, 0(packet)
    sw    packet, 0(depth)
    .if \lit
    write_colors \quads
    .else
    addiu counts, 1
    .endif
    go_on \name

\name\()_done:
    saved_registers lw, \lit, \checked
    addiu $sp, FRAME_BYTES
    jr    $ra
    nop

\name\()_faces_away:
    .if \quads
    /* A quad stays if its other half faces the camera: dropping it would open a crack. */
    lwc2  SCREEN_XY0, 0(corner_d)
    unpack_start
    SCREEN_AREA
    unpack_rest \quads
    mfc2  spare, AREA
    lui   $at, 1
    xor   spare, mirror
    slt   spare, mirror
    bnez  spare, \name\()_draw
    nop
    .else
    unpack \quads
    lui   $at, 1
    .endif
    addu  counts, $at
    go_on \name
    b     \name\()_done
    nop

    .if \checked
\name\()_doubtful:
    /* Beyond the safe range by more than an edge's length, it is wholly beyond `far`. */
    lw    xy_a, 40($sp)
    subu  depth, nearest_safe
    lw    $at, JOB_LONGEST_EDGE(xy_a)
    lw    xy_d, JOB_NEXT_DOUBTFUL(xy_a)
    subu  depth, job
    slt   $at, depth
    bnez  $at, \name\()_skip
    addiu spare, face, -4
    sw    spare, 0(xy_d)
    addiu xy_d, 4
    b     \name\()_skip
    sw    xy_d, JOB_NEXT_DOUBTFUL(xy_a)
\name\()_at_edge:
    test_edges \quads, \name\()_in_view
\name\()_skip:
    unpack \quads
    go_on \name
    b     \name\()_done
    nop
    .endif
    .size \name, . - \name
.endm

/* The unlit loops are linked just before their caller and the lit ones just after it, so that
 * either four fit the instruction cache together with it. */
    .section .text.hot.1_unlit, "ax"
    face_loop unlit_checked_triangles, 0, 1, 0
    face_loop unlit_checked_quads, 0, 1, 1
    face_loop unlit_triangles, 0, 0, 0
    face_loop unlit_quads, 0, 0, 1
    .section .text.hot.3_lit.1, "ax"
    face_loop lit_quads, 1, 0, 1
    face_loop lit_triangles, 1, 0, 0
    face_loop lit_checked_quads, 1, 1, 1
    face_loop lit_checked_triangles, 1, 1, 0

    .section .rodata.gbx_face_loops, "a"
    .balign 4
    .globl gbx_face_loops
gbx_face_loops:
    .word unlit_triangles, unlit_quads, unlit_checked_triangles, unlit_checked_quads
    .word lit_triangles, lit_quads, lit_checked_triangles, lit_checked_quads
