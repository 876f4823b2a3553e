/* Screenshots and recordings. Each file is written whole, when it is finished. */
#pragma once

#include "tools/player/emulator.h"

bool gbx_write_png(const char *path, gbx_picture picture, GError **error);

/** `samples` holds gint16, left and right in turn. */
bool gbx_write_wav(const char *path, const GArray *samples, GError **error);

typedef struct gbx_gif gbx_gif;

gbx_gif *gbx_gif_new(void);
void gbx_gif_free(gbx_gif *gif);

/** Takes every video frame, and keeps as many as browsers will play: about 30 a second. */
void gbx_gif_add(gbx_gif *gif, gbx_picture picture, double seconds_shown);
bool gbx_gif_write(gbx_gif *gif, const char *path, GError **error);
