/* Wraps a linked game in the header of formats/executable.h, so that an export needs no desktop
 * program to make its executable. */
    .section .executable, "a"
    .ascii "PS-X EXE"
    .org 0x10
    .word gbx_entry_point, 0, 0x80010000, image_end - image
    .org 0x30
    .word 0x801FFFF0
    .org 0x4C
#if PAL
    .ascii "for Europe area"
#else
    .ascii "for North America area"
#endif
    .org 0x100
    .ascii "Made with Greybox"
    .org 0x800
image:
    .incbin "image"
    .balign 0x800, 0
image_end:
