/* The store: one file of the disc, with all that a game reads while it runs. Its index is the last
 * entry of the linked bank. */
#pragma once

#include "formats/iso9660.h"
#include "formats/schema.h"
#include "formats/video.h"

#define GBX_STORE_FILE "STORE.DAT"

/** A part of the store. It starts a sector. */
typedef struct {
    uint32_t sector, size;
} gbx_extent;

static inline uint32_t gbx_sectors_for(uint32_t bytes)
{
    return (bytes + GBX_ISO_SECTOR_BYTES - 1) / GBX_ISO_SECTOR_BYTES;
}

/* Pixels and samples come in parcels, which are dropped once they are uploaded. A parcel is one
 * upload after another, each followed by its data. */
enum { GBX_PARCEL_BYTES = 128 * 1024 };

typedef struct {
    gbx_vram_rect area;     /* empty for sound RAM */
    uint32_t sound_address; /* they rise, as an upload may spill over its end */
    uint32_t size;
} gbx_upload;

typedef struct {
    gbx_extent bank; /* empty if the scene is linked; if not, its linked entry holds only a name */
    uint32_t parcel_count, parcels_at; /* gbx_extent */
} gbx_stored_scene;

typedef struct {
    uint32_t name_at;
    gbx_extent extent;
} gbx_stored_file;

/* The pool is made of blocks. One is a whole number of sectors, of static triangles and of
 * vertices, so the last two can be numbered from the start of the pool, as far as 16 bits reach. */
enum {
    GBX_BLOCK_SECTORS = 3,
    GBX_BLOCK_BYTES = GBX_BLOCK_SECTORS * GBX_ISO_SECTOR_BYTES,
    GBX_BLOCKS_FOR_COLLISION = 0x10000 * sizeof(gbx_vec3) / GBX_BLOCK_BYTES,
    GBX_BYTES_PER_PAGE = 8, /* while the game runs */
    GBX_BYTES_PER_BLOCK = GBX_BLOCK_BYTES + 2,
    GBX_MOST_PAGES = 0xFFFF,
};

typedef enum { GBX_PAGE_OF_MESHES /* a bank */, GBX_PAGE_OF_TRIANGLES } gbx_page_kind;

/** Page numbers are build-wide, and zero is none. */
typedef struct {
    uint32_t sector;
    uint16_t sector_count, kind;
} gbx_stored_page;

static inline uint32_t gbx_page_blocks(const gbx_stored_page *page)
{
    return (page->sector_count + GBX_BLOCK_SECTORS - 1U) / GBX_BLOCK_SECTORS;
}

/** Where a scene shows a mesh of a page. Its list ends with page zero. */
typedef struct {
    gbx_vec3 center, half_size;
    uint16_t page, actor;
} gbx_page_place;

enum { GBX_LOADING_TEXT_BYTES = 32 };

typedef struct {
    char text[GBX_LOADING_TEXT_BYTES];
    uint32_t color, background; /* 0x00BBGGRR */
} gbx_loading_screen;

typedef struct {
    gbx_loading_screen loading_screen;
    gbx_stored_scene common; /* parcels for the whole game */
    uint32_t scenes_at;      /* gbx_stored_scene */
    uint32_t file_count, files_at;
    uint32_t page_count, pages_at;
    uint32_t pool_blocks;
    int32_t read_ahead; /* Q12 metres; zero for none */
} gbx_store_index;
_Static_assert(sizeof(gbx_store_index) == 84 && sizeof(gbx_page_place) == 28 &&
                   sizeof(gbx_upload) == 16,
               "a new layout needs a new GBX_BANK_VERSION");
