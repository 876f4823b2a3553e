/* A painter for each layout of packet, with no fog. face_registers.h says what they get. */
#include "runtime/render/face_registers.h"

.macro unlit name, quads, stride
    painter_entry \name
    write_positions \quads, body, FIRST_POSITION, \stride
    link_and_return
.endm

/* The first colour shares its word with the command, which stays as it was built. */
.macro lit name, quads, stride, gouraud
    painter_entry \name
    write_positions \quads, body, FIRST_POSITION, \stride
    addu  $at, face, to_shades
    lw    xy_d, -4($at)
    swl   link, 2(packet)
    sw    packet, 0(slot)
    shade_offset corner_a, xy_d, 0
    or    corner_a, scratchpad
    lwl   corner_a, 2(corner_a)
    .if \gouraud
    .irp corner, 1, 2, 3
    .if \corner < 3 + \quads
    shade_offset $at, xy_d, \corner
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

    .section .text.hot.2_chunks.loops, "ax"
function gbx_paint_unlit
    unlit flat_triangle, 0, 4
    unlit flat_quad, 1, 4
    unlit unlit_triangle, 0, 8
    unlit unlit_quad, 1, 8
    unlit textured_triangle, 0, 12
    unlit textured_quad, 1, 12
    .size gbx_paint_unlit, . - gbx_paint_unlit

    .section .text.hot.3_lit, "ax"
function gbx_paint_lit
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
