/** Saves on memory cards. One request runs at a time, in the background and across scenes:
 *
 *      static const gbx_save_file file = {.name = "BASLUS-00000CAVES", .title = "Caves"};
 *
 *      gbx_card_write(GBX_CARD_1, &file, &progress, sizeof progress);
 *      ...
 *      if (gbx_card_status() == GBX_CARD_OK) show("Saved");    // in a later tick
 *
 *  A request copies all that it is given. It returns false, and is counted as `cards.refused`,
 *  while another is running. Results change only between ticks, paused ones too. */
#pragma once

#include <greybox/types.h>

enum {
    GBX_CARD_BLOCKS = 15,
    GBX_SAVE_NAME_LENGTH = 20,
    GBX_SAVE_TITLE_LENGTH = 32,
    GBX_SAVE_ICON_FRAMES = 3,
    GBX_SAVE_BYTES = 3712, /* the most in one save, which takes one block */
};

typedef enum { GBX_CARD_1, GBX_CARD_2 } gbx_card_slot;

typedef enum {
    GBX_CARD_IDLE, /* nothing has been requested yet */
    GBX_CARD_BUSY,
    GBX_CARD_OK,
    GBX_CARD_MISSING,     /* the slot is empty */
    GBX_CARD_UNFORMATTED, /* the console's card manager can format it */
    GBX_CARD_FULL,        /* no block is free for a new save */
    GBX_CARD_REMOVED,     /* taken out or exchanged midway */
    GBX_CARD_CORRUPT,     /* the directory or both records are damaged, or a sector keeps failing */
    GBX_CARD_NO_SAVE,     /* no file has this name */
    GBX_CARD_FOREIGN,     /* the file of this name is no Greybox save, and is left alone */
} gbx_card_result;

typedef struct {
    uint32_t colors[16]; /* 0xRRGGBB; colour 0 is always clear */
    /* 16 rows of 16 characters in one string: 0 to 9 and a to f, or a full stop for 0. The card
     * manager cycles through the frames before the first NULL. */
    const char *frames[GBX_SAVE_ICON_FRAMES];
} gbx_save_icon;

typedef struct {
    const char *name;          /* up to 20 ASCII characters that no other game uses */
    const char *title;         /* up to 32 ASCII characters for the card manager; NULL: the name */
    const gbx_save_icon *icon; /* NULL: a grey box */
    uint32_t version;          /* of the game's own layout; a read gives it back */
} gbx_save_file;

typedef struct {
    const void *data; /* aligned to 8; NULL when there is no save */
    uint32_t size, version;
    bool recovered; /* the other record is damaged, so this may be the save before the last */
} gbx_save;

typedef struct {
    char name[GBX_SAVE_NAME_LENGTH + 1];
    uint8_t blocks;
} gbx_card_file;

typedef struct {
    uint32_t free_blocks, file_count;
    gbx_card_file files[GBX_CARD_BLOCKS]; /* every game's */
} gbx_card_listing;

/** Finds whether a formatted card is there, from one sector. */
bool gbx_card_probe(gbx_card_slot slot);

/** Reads the directory, for gbx_card_files. */
bool gbx_card_list(gbx_card_slot slot);

/** Reads the newest whole record of a save, for gbx_card_save. */
bool gbx_card_read(gbx_card_slot slot, const char *name);

/** Makes or replaces a save of up to GBX_SAVE_BYTES, and reads it back. However it ends, the card
 *  holds the old save or the new one. */
bool gbx_card_write(gbx_card_slot slot, const gbx_save_file *file, const void *data, size_t size);

bool gbx_card_delete(gbx_card_slot slot, const char *name);

/** Of the latest request. */
gbx_card_result gbx_card_status(void);

/** What the latest request found, if that was a list or a read and is GBX_CARD_OK; otherwise they
 *  are empty. The memory is the service's, and lasts until the next request. */
const gbx_card_listing *gbx_card_files(void);
gbx_save gbx_card_save(void);
