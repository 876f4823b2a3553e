#include "runtime/core/system.h"

uint32_t gbx_disc_delay;
bool gbx_drawing;
bool (*gbx_next_view)(void);
gbx_vec3 gbx_view_offset;
