#include "runtime/core/system.h"

#include "runtime/core/meter.h"

void (*gbx_meter)(uint32_t account);
uint32_t gbx_disc_delay;
bool gbx_drawing;
bool (*gbx_next_view)(void);
gbx_vec3 gbx_view_offset;
