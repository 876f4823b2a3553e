#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dl_iterate_phdr and memmem
#include "tools/player/core_memory.h"

#if __has_include(<link.h>)
#include <link.h>
#include <stdbool.h>
#include <string.h>

typedef struct {
    uintptr_t function;
    const guint8 *contents;
    gsize size;
    guint8 *found;
} search;

static bool holds(const struct dl_phdr_info *library, uintptr_t address)
{
    for (int i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD &&
            address - (library->dlpi_addr + segment->p_vaddr) < segment->p_memsz)
            return true;
    }
    return false;
}

static guint8 *only_match(guint8 *start, const guint8 *end, const search *wanted)
{
    guint8 *match = memmem(start, end - start, wanted->contents, wanted->size);
    const bool again = match && memmem(match + 1, end - match - 1, wanted->contents, wanted->size);
    return again ? NULL : match;
}

static int search_library(struct dl_phdr_info *library, size_t library_size, void *data)
{
    (void)library_size;
    search *wanted = data;
    if (!holds(library, wanted->function)) return 0;
    for (int i = 0; i < library->dlpi_phnum && !wanted->found; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        guint8 *start = (guint8 *)(library->dlpi_addr + segment->p_vaddr);
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_W)
            wanted->found = only_match(start, start + segment->p_memsz, wanted);
    }
    return 1;
}

guint8 *gbx_core_memory_find(void (*function)(void), const guint8 *contents, gsize size)
{
    search wanted = {(uintptr_t)function, contents, size};
    dl_iterate_phdr(search_library, &wanted);
    return wanted.found;
}
#else
guint8 *gbx_core_memory_find(void (*function)(void), const guint8 *contents, gsize size)
{
    (void)function, (void)contents, (void)size;
    return NULL;
}
#endif
