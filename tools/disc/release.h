/* What a disc for release has beyond a build's: licence sectors, or the ISO form. */
#pragma once

#include "tools/base/error.h"

/** A licence file, checked for its size. An error does not hold the path. */
GBytes *gbx_license_read(const char *path, GError **error);

/** The BIN file with that licence in its first sectors. Takes over `disc`. */
GBytes *gbx_disc_add_license(GBytes *disc, GBytes *license);

/** The 2,048 bytes of data from each sector of a BIN file that has no XA. */
GBytes *gbx_disc_to_iso(GBytes *disc);
