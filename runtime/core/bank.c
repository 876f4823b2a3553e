#include "runtime/core/bank.h"

#include "runtime/core/code_layout.h"

GBX_PREFER_SMALL_CODE

gbx_entry_table gbx_entries;
static const gbx_bank_header *linked;

const char *gbx_bank_problem(const gbx_bank_header *bank, uint32_t schema_hash)
{
    if (bank->magic != GBX_BANK_MAGIC) return "it is not a bank";
    if (bank->version != GBX_BANK_VERSION) return "another version of Greybox cooked it";
    if (bank->schema_hash != schema_hash) return "it was cooked for other scripts";
    if (sizeof *bank + bank->entry_count * sizeof *bank->entries > bank->size)
        return "it is cut short";
    for (uint32_t i = 0; i < bank->entry_count; i++) {
        const gbx_bank_entry *entry = &bank->entries[i];
        if (entry->id >= bank->id_count || entry->offset % 4 != 0 || entry->offset > bank->size ||
            entry->size > bank->size - entry->offset)
            return "its directory is damaged";
    }
    return NULL;
}

void gbx_entries_start(gbx_arena *arena, const gbx_bank_header *bank)
{
    gbx_entries.by_id = GBX_ARENA_ARRAY(arena, gbx_mounted_entry, bank->id_count);
    gbx_entries.count = bank->id_count;
    linked = bank;
}

void gbx_bank_mount(const gbx_bank_header *bank)
{
    for (uint32_t i = 0; i < bank->entry_count; i++) {
        const gbx_bank_entry *entry = &bank->entries[i];
        gbx_entries.by_id[entry->id] =
            (gbx_mounted_entry){gbx_at(bank, entry->offset), entry->kind};
    }
}

void gbx_bank_mount_page(const gbx_bank_header *bank)
{
    gbx_bank_mount(bank);
    for (uint32_t i = 0; i < bank->entry_count; i++)
        gbx_entries.by_id[bank->entries[i].id].is_paged = true;
}

void gbx_bank_unmount(const gbx_bank_header *bank)
{
    for (uint32_t i = 0; i < bank->entry_count; i++) gbx_entry_mount(bank->entries[i].id, 0, NULL);
}

void gbx_entry_mount(uint32_t id, gbx_entry_kind kind, const void *data)
{
    gbx_entries.by_id[id] = (gbx_mounted_entry){data, (uint16_t)kind};
}

const gbx_bank_header *gbx_linked_bank_header(void)
{
    return linked;
}

const void *gbx_unpaged_entry(uint32_t id, gbx_entry_kind kind)
{
    const void *data = gbx_entry(id, kind);
    return data && !gbx_entries.by_id[id].is_paged ? data : NULL;
}

const void *gbx_entry(uint32_t id, gbx_entry_kind kind)
{
    return gbx_entry_in(&gbx_entries, id, kind);
}

uint32_t gbx_entry_count(void)
{
    return gbx_entries.count;
}
