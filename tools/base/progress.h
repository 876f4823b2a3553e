/* How long work tells of its progress, and is cancelled. */
#pragma once

#include "tools/base/error.h"

/** All zeros is work that nobody watches. */
typedef struct {
    /** Called on the thread that started the work, with a fraction that never falls. Returning
     *  false cancels the work. */
    bool (*update)(void *context, double fraction);
    void *context;
    double done, left_out; /* the shares of the whole that come before and after this part */
} gbx_progress;

/** For a step that takes the work from one fraction to another. */
static inline gbx_progress gbx_progress_part(gbx_progress whole, double from, double to)
{
    double share = 1 - whole.done - whole.left_out;
    return (gbx_progress){whole.update, whole.context, whole.done + from * share,
                          whole.left_out + (1 - to) * share};
}

/** False if the work is to stop. */
static inline bool gbx_progress_tell(gbx_progress progress, double fraction)
{
    return !progress.update ||
           progress.update(progress.context, gbx_progress_part(progress, fraction, 1).done);
}

/** Calls `work` for runs of the numbers below `count`, on every core. False if it was cancelled. */
bool gbx_in_parallel(guint count, void (*work)(void *context, guint first, guint end),
                     void *context, gbx_progress progress);
