/* One step of all rigid bodies. */
#pragma once

#include "runtime/physics/rigid.h"

/** It calls the hooks for contacts and impacts last. */
void gbx_physics_step(void);
