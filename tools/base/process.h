/* Other programs, run with no shell. */
#pragma once

#include "tools/base/error.h"

typedef struct {
    bool succeeded;
    bool crashed;
    char *output, *complaints; /* standard output and error */
} gbx_process;

void gbx_process_clear(gbx_process *process);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gbx_process, gbx_process_clear)

/** Waits for the program. False only if it could not be started. `folder` may be NULL. */
bool gbx_process_run(gbx_process *process, const char *folder, const char *const *arguments,
                     GError **error);
