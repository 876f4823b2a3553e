/* Debian's core behind a library of its own, in whose variables the player finds no RAM. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for RTLD_NEXT
#include <dlfcn.h>

void retro_run(void);

void retro_run(void)
{
    ((void (*)(void))dlsym(RTLD_NEXT, "retro_run"))();
}
