/* The innermost loops of skin.c, over the runs of formats/skeleton.h. Each fetches the next item
 * while the GTE works on this one, and so reads a little past its input. */
#include "runtime/psx/gte_assembly.h"

#define next $a0
#define runs_left $a1
#define mesh $a2
#define with_normals $a3
#define vertices $t0
#define normals $t1
#define end $t2
#define xy $t3
#define z_and_place $t4
#define normal $t4
#define z_part $t3
#define target $t5
#define z_target $t6
#define x $t7
#define y $t8
#define z $t9

/* Z's byte goes where the lower half of x was. */
.macro store_normal
    srl   z, 8
    sh    x, 0(target)
    sh    y, 2(target)
    sb    z, 0(target)
.endm

    .set noreorder
    .section .text.hot.6_poses, "ax"

function gbx_pose_runs
run:
    lw    vertices, 0(next)
    addiu runs_left, -1
    lw    normals, 4(next)
    andi  end, vertices, 0xFF
    srl   vertices, 8
    addu  vertices, mesh
    addiu next, 8
    lw    z_and_place, 4(next)
    beqz  end, turn_normals
    sll   end, 3
    lw    xy, 0(next)
    addu  end, next

vertex:
    mtc2  z_and_place, V0_Z
    mtc2  xy, V0_XY
    srl   target, z_and_place, 16
    srl   z_target, z_and_place, 28
    TRANSFORM
    lw    xy, 8(next)
    andi  target, 0xFFF
    addu  target, vertices
    addu  z_target, target
    addiu next, 8
    mfc2  x, IR1
    mfc2  y, IR2
    mfc2  z, IR3
    lw    z_and_place, 4(next)
    sh    x, 0(target)
    sh    y, 2(target)
    bne   next, end, vertex
    sh    z, 0(z_target)

turn_normals:
    lw    normal, 0(next)
    andi  end, normals, 0xFF
    sll   end, 2
    addu  end, next
    beqz  with_normals, end_run
    srl   normals, 8
    beq   next, end, end_run
    addu  normals, mesh
    /* Each round stores the last one's result while it waits. The first has none, and stores where
     * the caller has left room for arguments. */
    move  target, $sp
    sll   z_part, normal, 8

normal_loop:
    mtc2  normal, V0_XY
    mtc2  z_part, V0_Z
    srl   z_part, normal, 14
    addiu next, 4
    TURN_BY_LIGHTS
    lw    normal, 0(next)
    store_normal
    andi  target, z_part, 0x3FC
    addu  target, normals
    mfc2  z, IR3
    mfc2  x, IR1
    mfc2  y, IR2
    bne   next, end, normal_loop
    sll   z_part, normal, 8
    store_normal

end_run:
    bnez  runs_left, run
    move  next, end
    jr    $ra
    move  $v0, next
    .size gbx_pose_runs, . - gbx_pose_runs
