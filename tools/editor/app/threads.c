/* Work on other threads, and the time that this one has spent. */
#include <time.h>

#include "tools/editor/app/editor.h"

typedef struct {
    void (*work)(gpointer job), (*done)(gpointer job);
    gpointer job;
} errand;

static gboolean finish_errand(gpointer data)
{
    g_autofree errand *run = data;
    run->done(run->job);
    return G_SOURCE_REMOVE;
}

static gpointer run_errand(gpointer data)
{
    errand *run = data;
    run->work(run->job);
    g_idle_add_full(G_PRIORITY_DEFAULT, finish_errand, run, NULL);
    return NULL;
}

void gbx_in_background(void (*work)(gpointer job), void (*done)(gpointer job), gpointer job)
{
    const errand run = {work, done, job};
    g_thread_unref(g_thread_new("greybox-job", run_errand, g_memdup2(&run, sizeof run)));
}

gint64 gbx_thread_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (gint64)now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000;
}
