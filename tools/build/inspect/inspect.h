/* What an asset holds and will cost, as one JSON object. */
#pragma once

#include "formats/bank.h"
#include "tools/base/report.h"

/** NULL after reporting why not. */
char *gbx_inspect_file(const char *path, gbx_report *report);

/** A cooked mesh's counts, or a texture's size and depth. */
void gbx_put_entry_shape(GString *json, gbx_entry_kind kind, GBytes *entry);
