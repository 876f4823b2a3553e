/* A game's image: the probe first, where the player looks for it, and the stack at the end of RAM.
 * formats/settings.h has the same addresses. */
ENTRY(gbx_entry_point)

SECTIONS {
    . = 0x80010000;
    .data : {
        KEEP(*(.gbx_probe))
        *(.rodata .rodata.* .data .data.* .sdata .sdata.*)
        . = ALIGN(8);
        __start_gbx_persistent = .;
        *(gbx_persistent)
        . = ALIGN(4);
        __stop_gbx_persistent = .;
    }
    /* The instruction cache maps addresses 4 KiB apart to one line. Code that runs together stays
     * together here, so that it does not evict itself. */
    .text : ALIGN(16) {
        /* What runs in an interrupt for each byte of a pad's reply. */
        *start.S.o(.text .text.*) *psx-system.c.o(.text .text.*) *cycles.c.o(.text .text.*)
        *alarm.c.o(.text .text.*) *bus.c.o(.text .text.*) *bus_protocol.c.o(.text .text.*)
        *(SORT_BY_NAME(.text.hot.*))
        *(.text .text.*)
    }
    .bank : ALIGN(4) { KEEP(*(.gbx_bank)) }
    .bss (NOLOAD) : ALIGN(16) {
        gbx_bss_start = .;
        *(.sbss .sbss.* .scommon .bss .bss.* COMMON)
        . = ALIGN(16);
        gbx_bss_end = .;
    }
    gbx_stack_top = 0x80200000 - 16;

    /DISCARD/ : { *(.gbx_schema .gbx_added .MIPS.abiflags .reginfo .pdr .comment .note* .eh_frame .gnu.attributes) }
}
