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

/** NULL unless the entry is mounted and of that kind. */
const void *gbx_entry(uint32_t id, gbx_entry_kind kind);
uint32_t gbx_entry_count(void);
