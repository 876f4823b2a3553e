/* Says whose time is passing. With no profiler linked, that costs one test. */
#pragma once

#include "runtime/core/scalar.h"

/* The systems' accounts follow these, in their order. */
enum { GBX_ACCOUNT_WAITING, GBX_ACCOUNT_INTERRUPTS, GBX_ACCOUNT_FRAME, GBX_FIRST_SYSTEM_ACCOUNT };

extern void (*gbx_meter)(uint32_t account);

GBX_INLINE void gbx_charge(uint32_t account)
{
    if (gbx_meter) gbx_meter(account);
}
