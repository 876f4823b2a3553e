/* Rebuilds a project when one of its files is saved. There is one watch to a process. */
#pragma once

#include "tools/build/build.h"

/** `outputs` are files and folders that the run itself writes; any may be NULL. */
void gbx_watch_start(const char *folder, gbx_instrumentation instruments,
                     const char *const *outputs, size_t output_count);

/** Cheap enough to ask every frame. It builds when a file has changed, and tells of any errors. */
bool gbx_watch_has_build(void);

/** The build that gbx_watch_has_build told of. */
gbx_build_result gbx_watch_take_build(void);
