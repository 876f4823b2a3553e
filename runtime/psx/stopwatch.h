/* Times stretches of less than 65,536 cycles, at a tenth of the cost of gbx_cycles. */
#pragma once

#include "runtime/core/code_layout.h"
#include "runtime/psx/registers.h"

GBX_INLINE uint32_t gbx_stopwatch_start(void)
{
    return ROOT_COUNTER(COUNTER_CYCLES)->value;
}

GBX_INLINE uint32_t gbx_stopwatch_read(uint32_t started)
{
    return (uint16_t)(ROOT_COUNTER(COUNTER_CYCLES)->value - started);
}
