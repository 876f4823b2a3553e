/* A bank of the user's own recordings, as a JSON file. docs/songs.md describes it. */
#pragma once

#include "tools/base/report.h"
#include "tools/import/instruments.h"

/** The zones of these presets; NULL after reporting problems. `name` is for messages. */
gbx_instruments *gbx_read_sample_list(const char *path, const char *name, const GArray *presets,
                                      gbx_report *report);
