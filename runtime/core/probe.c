#include "runtime/core/probe.h"

/* The linker script puts this section first. */
__attribute__((section(".gbx_probe"))) volatile gbx_probe gbx_the_probe = {
    .magic = GBX_PROBE_MAGIC,
    .version = GBX_PROBE_VERSION,
};
