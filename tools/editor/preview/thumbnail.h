/* Small pictures of asset files. Any thread may make one. */
#pragma once

#include "tools/base/error.h"

enum { GBX_THUMBNAIL_SIZE = 128 };

/** RGBA: an image, a model from the front and above, a sound's wave or a font's letters. NULL for a
 *  file of any other kind, or one that cannot be read. */
GBytes *gbx_thumbnail_of(const char *file);
