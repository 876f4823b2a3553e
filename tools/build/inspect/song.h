/* What a MIDI file holds, as JSON. */
#pragma once

#include "tools/base/report.h"

char *gbx_inspect_song(const char *path, gbx_report *report);
