#include "tools/cli/interruption.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/base/files.h"

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP};
static volatile sig_atomic_t received;
static pid_t cleaner = -1;
static int lifeline; /* the cleaner waits for this pipe to close */

static void handle_ending_signals(void (*handler)(int))
{
    for (size_t i = 0; i < G_N_ELEMENTS(ending_signals); i++)
        if (signal(ending_signals[i], handler) == SIG_IGN) signal(ending_signals[i], SIG_IGN);
}

static void on_signal(int number)
{
    received = number;
    if (number == SIGINT) signal(SIGINT, SIG_DFL);
}

static void on_exit_of_program(void)
{
    if (cleaner > 0) {
        close(lifeline);
        waitpid(cleaner, NULL, 0);
    }
    if (!received) return;
    fflush(NULL);
    signal(received, SIG_DFL);
    raise(received);
}

/* A process of its own also outlives a kill, and an abort inside the emulator. */
static _Noreturn void clean_up_afterwards(const char *folder, int pipe_end)
{
    enum { TRIES = 20, PAUSE_MICROSECONDS = 50000 };
    char nothing;
    handle_ending_signals(SIG_IGN);
    while (read(pipe_end, &nothing, 1) < 0 && errno == EINTR) continue;
    /* A compiler that has lost its parent may still be writing there. */
    for (int i = 0; i < TRIES && g_file_test(folder, G_FILE_TEST_EXISTS); i++) {
        if (i) g_usleep(PAUSE_MICROSECONDS);
        gbx_remove_tree(folder);
    }
    _exit(0);
}

void gbx_prepare_for_interruption(void)
{
    atexit(on_exit_of_program);
    /* GLib remembers the first TMPDIR that it sees, so it is not asked. */
    const char *parent = g_getenv("TMPDIR");
    g_autofree char *folder =
        g_canonicalize_filename("greybox-XXXXXX", parent && *parent == '/' ? parent : "/tmp");
    int ends[2];
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, NULL)) return;
    lifeline = ends[1];
    if (g_mkdtemp(folder)) cleaner = fork();
    if (cleaner == 0) {
        close(lifeline);
        clean_up_afterwards(folder, ends[0]);
    }
    close(ends[0]);
    if (cleaner < 0) return;
    /* Out of reach of a signal to the whole job, such as `kill -9 %1`. */
    setpgid(cleaner, cleaner);
    g_setenv("TMPDIR", folder, TRUE);
}

void gbx_defer_interruption(void)
{
    handle_ending_signals(on_signal);
}

bool gbx_interrupted(void)
{
    return received != 0;
}

void gbx_hand_over_temporary_folder(void)
{
    if (cleaner > 0) fcntl(lifeline, F_SETFD, 0);
}
