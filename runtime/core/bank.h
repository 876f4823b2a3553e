/* The table of cooked entries, by their build-wide numbers. */
#pragma once

#include <stdbool.h>

#include "formats/bank.h"
#include "runtime/core/arena.h"

/** Why the bank cannot be used by a game built for `schema_hash`, or NULL if it can. */
const char *gbx_bank_problem(const gbx_bank_header *bank, uint32_t schema_hash);

/** Makes an empty table for the build that `bank` belongs to. */
void gbx_entries_start(gbx_arena *arena, const gbx_bank_header *bank);

/** Adds a bank's entries to the table. The bank must stay where it is. */
void gbx_bank_mount(const gbx_bank_header *bank);

/** The same for a page, whose entries come and go with the drive's timing. */
void gbx_bank_mount_page(const gbx_bank_header *bank);
void gbx_bank_unmount(const gbx_bank_header *bank);
void gbx_entry_mount(uint32_t id, gbx_entry_kind kind, const void *data);

/** The bank that the table was started with. */
const gbx_bank_header *gbx_linked_bank_header(void);

/** As gbx_entry, but NULL for what lies in a page: the simulation must not learn what is there. */
const void *gbx_unpaged_entry(uint32_t id, gbx_entry_kind kind);

/** NULL unless the entry is mounted and of that kind. */
const void *gbx_entry(uint32_t id, gbx_entry_kind kind);
uint32_t gbx_entry_count(void);

/* The table itself, for a loop that keeps a copy where loads are quick. */

typedef struct {
    const void *data;
    uint16_t kind;
    bool is_paged;
} gbx_mounted_entry;

typedef struct {
    gbx_mounted_entry *by_id;
    uint32_t count;
} gbx_entry_table;

extern gbx_entry_table gbx_entries;

static inline const void *gbx_entry_in(const gbx_entry_table *table, uint32_t id,
                                       gbx_entry_kind kind)
{
    if (id >= table->count) return NULL;
    const gbx_mounted_entry *entry = &table->by_id[id];
    const uint32_t own_kind = entry->kind;
    const void *data = entry->data;
    return own_kind == kind ? data : NULL;
}
