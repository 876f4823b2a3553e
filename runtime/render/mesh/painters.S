/* A painter for each layout of packet, with no fog. face_assembly.h says what they get. */
#include "runtime/render/mesh/face_assembly.h"

/* The commonest painters have a copy for windows, which spares the others an instruction. */
.macro twice kind, name, quads, stride
8:  \kind \quads, \stride, 4
    b     8b
    nop
\name:
    \kind \quads, \stride, 0
.endm

.macro once kind, name, quads, stride
    painter_entry \name
    \kind \quads, \stride, 0, body
.endm

.macro unlit quads, stride, offset, base=packet
    write_positions \quads, \base, \offset + FIRST_POSITION, \stride
    link_and_return
.endm

/* The first colour shares its word with the command, which stays as it was built. */
.macro lit name, quads, stride, gouraud
    painter_entry \name
    addu  $at, face, to_shades
    swl   link, 2(packet)
    swc2  SCREEN_XY1, FIRST_POSITION + \stride(body)
    mfc2  corner_b, SCREEN_XY2 /* a load that follows this is two cycles quicker */
    lw    corner_c, -4($at)
    sw    xy_a, FIRST_POSITION(body)
    sw    corner_b, FIRST_POSITION + 2 * \stride(body)
    .if \quads
    sw    xy_d, FIRST_POSITION + 3 * \stride(body)
    .endif
    shade_offset corner_a, corner_c, 0
    or    corner_a, scratchpad
    lwl   corner_a, 2(corner_a)
    .if \gouraud
    .irp corner, 1, 2, 3
    .if \corner < 3 + \quads
    shade_offset $at, corner_c, \corner
    or    $at, scratchpad
    .if \corner > 1
    sw    corner_b, FIRST_POSITION - 4 + (\corner - 1) * \stride(body)
    .endif
    lw    corner_b, 0($at)
    .endif
    .endr
    swl   corner_a, FIRST_POSITION - 2(body)
    jr    next_face
    sw    corner_b, FIRST_POSITION - 4 + (2 + \quads) * \stride(body)
    .else
    jr    next_face
    swl   corner_a, FIRST_POSITION - 2(body)
    .endif
.endm

.macro smooth_color corner, address
    srl   \address, 1
    addu  \address, to_shades
    .if \corner
    lw    \address, 0(\address)
    .else
    lwl   \address, 2(\address)
    .endif
.endm

/* For a chunk whose shades are numbered as its vertices are. */
.macro smooth quads, stride, offset, base=packet
    .set first_sets_up, 0
    .ifc \base, packet
    .set first_sets_up, \offset == 0
    .endif
    .if first_sets_up
    mfc2  to_shades, LIT_COLORS
    addiu painter, 8 /* the batch's other faces enter after this */
    .endif
    write_positions \quads, \base, \offset + FIRST_POSITION, \stride
    .if !first_sets_up
    mfc2  to_shades, LIT_COLORS
    .endif
    smooth_color 0, corner_a
    smooth_color 1, corner_b
    smooth_color 2, corner_c
    .if \quads
    smooth_color 3, corner_d
    .endif
    swl   corner_a, \offset + FIRST_POSITION - 2(\base)
    sw    corner_b, \offset + FIRST_POSITION - 4 + \stride(\base)
    sw    corner_c, \offset + FIRST_POSITION - 4 + 2 * \stride(\base)
    .if \quads
    sw    corner_d, \offset + FIRST_POSITION - 4 + 3 * \stride(\base)
    .endif
    link_and_return
.endm

    .section .text.hot.2_chunks.i_unlit_painters, "ax"
function gbx_paint_unlit
    once unlit, flat_triangle, 0, 4
    once unlit, flat_quad, 1, 4
    once unlit, unlit_triangle, 0, 8
    twice unlit, unlit_quad, 1, 8
    once unlit, textured_triangle, 0, 12
    twice unlit, textured_quad, 1, 12
    .size gbx_paint_unlit, . - gbx_paint_unlit

    .section .text.hot.2_chunks.d_lit_painters, "ax"
function gbx_paint_lit
    once smooth, smooth_triangle, 0, 8
    once smooth, smooth_quad, 1, 8
    once smooth, smooth_textured_triangle, 0, 12
    twice smooth, smooth_textured_quad, 1, 12
    lit lit_flat_triangle, 0, 4, 0
    lit lit_flat_quad, 1, 4, 0
    lit lit_flat_textured_triangle, 0, 8, 0
    lit lit_flat_textured_quad, 1, 8, 0
    lit lit_triangle, 0, 8, 1
    lit lit_quad, 1, 8, 1
    lit lit_textured_triangle, 0, 12, 1
    lit lit_textured_quad, 1, 12, 1
    .size gbx_paint_lit, . - gbx_paint_lit

    .section .rodata.gbx_painters, "a"
    .balign 4
    .globl gbx_painters
gbx_painters:
    .word flat_triangle, flat_quad, unlit_triangle, unlit_quad
    .word unlit_triangle, unlit_quad, textured_triangle, textured_quad
    .word lit_flat_triangle, lit_flat_quad, lit_flat_textured_triangle, lit_flat_textured_quad
    .word lit_triangle, lit_quad, lit_textured_triangle, lit_textured_quad
    .word smooth_triangle, smooth_quad, smooth_textured_triangle, smooth_textured_quad
