/* What stands in for the GTE's matrix and the scratchpad on the desktop. */
#include "runtime/psx/vector_unit.h"

gbx_matrix gbx_loaded_matrix;
uint64_t gbx_fast_memory[GBX_FAST_MEMORY_BYTES / 8];
