/* The ROM has no writable data: whatever changes lives on the stack. */
ENTRY(reset)

SECTIONS {
    .rom 0xBFC00000 : {
        KEEP(*(.reset))
        . = 0x180;
        KEEP(*(.exception))
        . = 0x200;
        *(.text .text.* .rodata .rodata.*)
        /* Beetle replaces the instruction here with a call to its own loader of executables. */
        . = 0x6990;
        KEEP(*(.loader_hook))
        . = 0x80000;
    }
    .unwanted : { *(.data .data.* .sdata* .bss .bss.* .sbss* COMMON) }
    ASSERT(SIZEOF(.unwanted) == 0, "the ROM cannot have variables")

    /DISCARD/ : { *(.MIPS.abiflags .reginfo .pdr .comment .note* .eh_frame .gnu.attributes) }
}
