/* The part of greybox.json that the console reads: display, time and budgets. */
#pragma once

#include "formats/settings.h"
#include "tools/project/reader.h"
#include "tools/project/region.h"

/** `json` is the whole file. A region other than the project's own overrides its video standard. */
void gbx_read_settings(const gbx_reader *reader, const gbx_json *json, gbx_disc_region region,
                       gbx_settings *settings);
