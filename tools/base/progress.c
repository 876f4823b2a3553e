#include "tools/base/progress.h"

enum { RUN_LENGTH = 512 };

typedef struct {
    void (*work)(void *context, guint first, guint end);
    void *context;
    guint count;
    gint next, cancelled;
} shared_work;

static bool do_a_run(shared_work *job)
{
    guint first = (guint)g_atomic_int_add(&job->next, RUN_LENGTH);
    if (first >= job->count || g_atomic_int_get(&job->cancelled)) return false;
    job->work(job->context, first, MIN(first + RUN_LENGTH, job->count));
    return true;
}

static gpointer help(gpointer job)
{
    while (do_a_run(job)) {
    }
    return NULL;
}

bool gbx_in_parallel(guint count, void (*work)(void *context, guint first, guint end),
                     void *context, gbx_progress progress)
{
    shared_work job = {work, context, count, 0, false};
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (guint i = 1; i < MIN(g_get_num_processors(), count / RUN_LENGTH + 1); i++) {
        GThread *thread = g_thread_try_new("greybox", help, &job, NULL);
        if (thread) g_ptr_array_add(threads, thread);
    }
    while (do_a_run(&job))
        if (!gbx_progress_tell(progress, MIN(1, (double)g_atomic_int_get(&job.next) / count)))
            g_atomic_int_set(&job.cancelled, true);
    for (guint i = 0; i < threads->len; i++) g_thread_join(threads->pdata[i]);
    return !job.cancelled;
}
