#pragma once

#include "tools/base/error.h"

/** The system's copy of Spleen, as a formats/font.h entry. */
GBytes *gbx_cook_default_font(GError **error);
