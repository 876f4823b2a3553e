/** The game's own files: whatever lies under the project's files/ folder is put on the disc. One
 *  read runs at a time, while the game plays on.
 *
 *      static char story[4096];
 *      gbx_disc_read("text/story.txt", 0, story, sizeof story);
 *      ...
 *      if (gbx_disc_status() == GBX_DISC_OK) show(story, gbx_disc_bytes_read());
 *
 *  The buffer and the status change only at the start of a tick, and a replay holds which tick. */
#pragma once

#include <greybox/types.h>

typedef enum {
    GBX_DISC_IDLE, /* nothing was asked yet, or a scene switch cut the read short */
    GBX_DISC_BUSY,
    GBX_DISC_OK,
    GBX_DISC_NO_FILE,
    GBX_DISC_UNREADABLE, /* after several tries; the buffer holds gbx_disc_bytes_read bytes */
} gbx_disc_result;

/** In bytes, or -1 if there is no such file. A name is a path within files/, and case counts. */
int32_t gbx_disc_file_size(const char *name);

/** Starts reading up to `size` bytes from `offset`. The buffer must last until the read ends, so it
 *  cannot be a local variable. False, and nothing changes, while another read is busy. */
bool gbx_disc_read(const char *name, uint32_t offset, void *buffer, uint32_t size);

/** Of the latest read. It reads less than it was asked to when the file ends. */
gbx_disc_result gbx_disc_status(void);
uint32_t gbx_disc_bytes_read(void);
