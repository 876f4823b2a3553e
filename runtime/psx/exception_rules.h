/* What the exception handler decides, apart from the hardware so that it can be tested. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    GBX_EXCEPTION_INTERRUPT = 0,
    GBX_EXCEPTION_BAD_LOAD = 4,
    GBX_EXCEPTION_BAD_STORE = 5,
    GBX_EXCEPTION_FETCH_BUS_ERROR = 6,
    GBX_EXCEPTION_DATA_BUS_ERROR = 7,
    GBX_EXCEPTION_SYSCALL = 8,
    GBX_EXCEPTION_BREAK = 9,
    GBX_EXCEPTION_RESERVED_INSTRUCTION = 10,
    GBX_EXCEPTION_NO_COPROCESSOR = 11,
    GBX_EXCEPTION_OVERFLOW = 12,
} gbx_exception_code;

static inline gbx_exception_code gbx_exception_code_of(uint32_t cause)
{
    return (gbx_exception_code)(cause >> 2 & 0x1F);
}

/** In a delay slot, the CPU reports the branch before the instruction at fault. */
static inline uint32_t gbx_faulting_address(uint32_t cause, uint32_t exception_pc)
{
    return exception_pc + (cause >> 31 ? 4 : 0);
}

/** Where to go on after an interrupt, given the instruction that it landed on. The GTE has run a
 *  command by then, although the CPU reports it as still to come. */
static inline uint32_t gbx_resume_address(uint32_t exception_pc, uint32_t instruction)
{
    bool is_gte_command = (instruction & 0xFE000000) == 0x4A000000;
    return exception_pc + (is_gte_command ? 4 : 0);
}
