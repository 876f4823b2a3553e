/* A stack at the end of the scratchpad, where restoring a register takes one cycle and not six. */
#pragma once

#include "runtime/core/code_layout.h"
#include "runtime/psx/system.h"

/** The function has whatever its caller leaves free of the scratchpad, and nothing checks that. */
GBX_INLINE void *gbx_call_on_scratchpad(void *(*function)(void))
{
    enum { TOP_WORD = 256 - 4 }; /* a callee may store four arguments above its stack */
    register void *result __asm__("$2");
    __asm__ volatile(".set push\n .set noreorder\n move $16, $sp\n jalr %1\n move $sp, %2\n"
                     "move $sp, $16\n .set pop"
                     : "=&r"(result)
                     : "r"(function), "r"(GBX_SCRATCHPAD + TOP_WORD)
                     : "$3", "$4", "$5", "$6", "$7", "$8", "$9", "$10", "$11", "$12", "$13", "$14",
                       "$15", "$16", "$24", "$25", "$31", "hi", "lo", "memory");
    return result;
}
