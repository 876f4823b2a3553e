/* A damaged file can send a library into an endless loop, or make it ask for all memory. So the
 * importer limits itself, in proportion to what it has read. */
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tools/import/child/reading.h"

enum { SECONDS = 15, SECONDS_A_MIB = 1, MEMORY_MIB = 4096, MEMORY_FACTOR = 32 };

static void give_up(int number)
{
    static const char message[] = "it took far longer than a file of its size should";
    (void)number;
    _exit(write(STDERR_FILENO, message, sizeof message - 1) > 0 ? 1 : 2);
}

void gbx_allow_for(gsize bytes_read)
{
    static rlim_t total;
    static struct rlimit users_time, users_memory;
    if (!users_time.rlim_max) {
        getrlimit(RLIMIT_CPU, &users_time);
        getrlimit(RLIMIT_AS, &users_memory);
        signal(SIGXCPU, give_up);
    }
    total += bytes_read;
    const rlim_t mib = total >> 20;
    setrlimit(RLIMIT_CPU, &(struct rlimit){MIN(users_time.rlim_cur, SECONDS + mib * SECONDS_A_MIB),
                                           users_time.rlim_max});
    setrlimit(RLIMIT_AS,
              &(struct rlimit){MIN(users_memory.rlim_cur, (MEMORY_MIB + mib * MEMORY_FACTOR) << 20),
                               users_memory.rlim_max});
}
