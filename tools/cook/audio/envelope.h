/* A zone's volume envelope, as the nearest that the SPU can play by itself. */
#pragma once

#include "tools/import/instruments.h"

/** The hardware's ADSR word. */
guint32 gbx_fit_envelope(const gbx_zone *zone, guint key);
