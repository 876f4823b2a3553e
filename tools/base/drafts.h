/* Unsaved contents that stand in for files, so that the editor builds and bakes what it shows. */
#pragma once

#include "tools/base/error.h"

/** GBytes by absolute path. One that a thread uses must not change. */
typedef GHashTable gbx_drafts;

gbx_drafts *gbx_drafts_new(void);

/** From now on gbx_file_read gives these to the calling thread. NULL for none. */
void gbx_drafts_use(gbx_drafts *drafts);

/** A new reference, or NULL. */
GBytes *gbx_draft_of(const char *path);
