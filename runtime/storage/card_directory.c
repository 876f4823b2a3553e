#include "runtime/storage/card_directory.h"

/* A block that a file links to is that file's, whatever its own entry says. */
static bool is_free(const gbx_card_directory *directory, uint32_t among, int block)
{
    return (among & ~directory->linked_to) >> block & 1;
}

static void add_entry(gbx_card_directory *directory, uint32_t block, const gbx_card_entry *entry)
{
    if (entry->state == GBX_BLOCK_UNUSED)
        directory->unused |= 1U << block;
    else if (entry->state >= GBX_BLOCK_DELETED_FIRST && entry->state <= GBX_BLOCK_DELETED_LAST)
        directory->deleted |= 1U << block;
    else if (entry->state < GBX_BLOCK_FIRST || entry->state > GBX_BLOCK_LAST)
        directory->damaged = true;
    else if (entry->state != GBX_BLOCK_LAST && entry->next_block < GBX_CARD_BLOCKS)
        directory->linked_to |= 1U << entry->next_block;

    gbx_card_listing *listing = &directory->listing;
    listing->free_blocks = 0;
    for (int i = 0; i < GBX_CARD_BLOCKS; i++)
        listing->free_blocks += is_free(directory, directory->unused | directory->deleted, i);
    if (entry->state != GBX_BLOCK_FIRST) return;
    directory->first_blocks[listing->file_count] = (uint8_t)block;
    gbx_card_file *file = &listing->files[listing->file_count++];
    __builtin_memcpy(file->name, entry->name, GBX_SAVE_NAME_LENGTH);
    file->blocks = (uint8_t)(entry->file_bytes / GBX_CARD_BLOCK_BYTES);
}

void gbx_directory_add(gbx_card_directory *directory, uint32_t address,
                       const gbx_card_sector *sector)
{
    bool whole = gbx_card_xor(sector->bytes, sizeof *sector) == 0;
    if (address >= GBX_CARD_BROKEN_LIST_AT)
        directory->broken[address - GBX_CARD_BROKEN_LIST_AT] = whole ? sector->broken_sector : 0;
    else if (whole)
        add_entry(directory, address - GBX_CARD_ENTRIES_AT, &sector->entry);
    else
        directory->damaged = true;
}

int gbx_directory_find(const gbx_card_directory *directory, const char *name, uint32_t *blocks)
{
    for (uint32_t i = 0; i < directory->listing.file_count; i++) {
        if (__builtin_strcmp(directory->listing.files[i].name, name) != 0) continue;
        *blocks = directory->listing.files[i].blocks;
        return directory->first_blocks[i];
    }
    return GBX_NO_BLOCK;
}

/* Deleted files go last, as a card manager can still bring them back. */
int gbx_directory_free_block(const gbx_card_directory *directory)
{
    for (int block = 0; block < GBX_CARD_BLOCKS; block++)
        if (is_free(directory, directory->unused, block)) return block;
    for (int block = 0; block < GBX_CARD_BLOCKS; block++)
        if (is_free(directory, directory->deleted, block)) return block;
    return GBX_NO_BLOCK;
}

uint32_t gbx_directory_address(const gbx_card_directory *directory, int block, uint32_t sector)
{
    uint32_t address = (uint32_t)(block + 1) * GBX_CARD_BLOCK_SECTORS + sector;
    for (uint32_t i = 0; i < GBX_CARD_SPARE_COUNT; i++)
        if (directory->broken[i] == address) return GBX_CARD_SPARES_AT + i;
    return address;
}
