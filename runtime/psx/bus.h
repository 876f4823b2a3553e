/* The serial bus that pads and memory cards share. It runs on interrupts, a transfer at a time. */
#pragma once

#include "runtime/psx/bus_protocol.h"

/** Queues a transfer, which belongs to the bus until its `finished` is called. Transfers run in
 *  order, so one that is queued from its own `finished` lets the others have their turn. */
void gbx_bus_submit(gbx_transfer *transfer);
