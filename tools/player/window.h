/* Plays a session in a window, at the console's speed. */
#pragma once

#include "tools/player/session.h"

typedef struct gbx_window gbx_window;

/** NULL if there is no display. */
gbx_window *gbx_window_open(const char *title, GError **error);
void gbx_window_close(gbx_window *window);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_window, gbx_window_close)

/** Returns when the game has stopped or the user has asked it to. `tell` gets messages for them. */
void gbx_window_play(gbx_window *window, gbx_session *session, void (*tell)(const char *message));

/** Shows a picture, or the last one if it is empty, until closed or interrupted. */
void gbx_window_linger(gbx_window *window, gbx_picture picture, bool (*interrupted)(void));

bool gbx_window_is_closing(const gbx_window *window);
