/* The registers that the splitter's assembly shares. All of these last through calls to C. */
#pragma once

#include "runtime/psx/gte_assembly.h"
#include "runtime/render/mesh/loop_offsets.h"
#include "runtime/render/near/splitter.h"

#ifdef __ASSEMBLER__
// clang-format off
#define splitter $gp /* games are built without a global pointer */
#define cut $s0      /* the innermost */
#define from $s1     /* an edge's ends */
#define to $s2
#define made $s3     /* the last vertex */
#define color_fields $s4
#define uv_fields $s5
#define signs $s6    /* GBX_BOTH_SIGNS */
#define high_signs $fp /* the same, one bit lower */
#define trusted $s7  /* not zero while the pieces are known to draw well */

/* A piece's corners, which do not last. */
#define corner_a $a0
#define corner_b $a1
#define corner_c $a2
#define corner_d $a3

#define nearest $v0
#define farthest $v1

#define kind $v0 /* of cut, or zero to let C choose */

#define FINE_BITS 4

    .set noreorder
    .set noat

/* Vertex `number` of the innermost cut. */
.macro made_vertex register, number
    addiu \register, cut, CUT_MADE + \number * VERTEX_BYTES
.endm
// clang-format on
#endif
