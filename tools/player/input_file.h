/* An --input file. Each line, such as `30 p1 up cross lx=200`, gives a frame and what is held from
 * then until that port's next line. */
#pragma once

#include "tools/base/report.h"
#include "tools/player/pad.h"

typedef struct {
    guint frame, port;
    gbx_held_pad held;
    bool swaps_pad; /* otherwise the port keeps the model that it has */
    guint line;
} gbx_input_change;

/** Its changes in the order of their frames, or NULL after reporting every problem. */
GArray *gbx_input_file_read(const char *path, gbx_report *report);
