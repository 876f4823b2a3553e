/* A bank holds cooked data: a header, a directory, then the entries. Everything is little-endian
 * and 4-byte aligned, and a field named `..._at` counts bytes from the start of its own entry. */
#pragma once

#include <stdint.h>

enum { GBX_BANK_MAGIC = 0x4B4E4247 /* "GBNK" */, GBX_BANK_VERSION = 2 };

typedef enum {
    GBX_ENTRY_SETTINGS = 1,
    GBX_ENTRY_FONT,
    GBX_ENTRY_SCENE,
    GBX_ENTRY_MESH,
    GBX_ENTRY_TEXTURE,
    GBX_ENTRY_PREFAB,
    GBX_ENTRY_IMAGE,
    GBX_ENTRY_TYPEFACE,
    GBX_ENTRY_SPRITE_CLIPS,
    GBX_ENTRY_SKELETON,
    GBX_ENTRY_SOUND,
    GBX_ENTRY_SAMPLES,
    GBX_ENTRY_STORE,
} gbx_entry_kind;

/* Entry numbers are build-wide. Zero is none, and scenes follow the fixed entries in order. */
enum { GBX_ID_SETTINGS = 1, GBX_ID_FONT, GBX_ID_FIRST_SCENE };

typedef struct {
    uint16_t kind, id;
    uint32_t offset, size; /* from the start of the bank */
} gbx_bank_entry;
_Static_assert(sizeof(gbx_bank_entry) == 12, "a new layout needs a new GBX_BANK_VERSION");

typedef struct {
    uint32_t magic, version;
    uint32_t schema_hash; /* of the component layouts that the scenes were written for */
    uint32_t size;
    uint16_t id_count; /* one more than the largest entry number in the whole build */
    uint16_t entry_count;
    gbx_bank_entry entries[];
} gbx_bank_header;
_Static_assert(sizeof(gbx_bank_header) == 20, "a new layout needs a new GBX_BANK_VERSION");

/** The address of a field that lies `offset` bytes into `entry`. */
static inline const void *gbx_at(const void *entry, uint32_t offset)
{
    return (const uint8_t *)entry + offset;
}
