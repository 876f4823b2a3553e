/* Which triggers overlap what, and the hooks that say so. */
#pragma once

#include "runtime/collision/proxy.h"

void gbx_triggers_start(gbx_arena *arena);

/** Once a tick, when everything has moved. It ends the proxies' tick before it calls any hook. */
void gbx_triggers_update(void);

uint32_t gbx_triggers_hash(uint32_t hash);
