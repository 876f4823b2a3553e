/* A model that is written as a blockout shape: { "shape": "stairs", "size": [2, 1, 3] }. */
#pragma once

#include "tools/project/reader.h"

/** The shape's name as an asset; NULL after reporting why not. */
char *gbx_read_blockout(const gbx_reader *outer, const gbx_json *json);
