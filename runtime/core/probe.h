/* The game's side of the probe. The player changes it behind the compiler's back. */
#pragma once

#include "formats/probe.h"

extern volatile gbx_probe gbx_the_probe;

static inline gbx_address gbx_address_of(const volatile void *pointer)
{
    return (gbx_address)(uintptr_t)pointer;
}
