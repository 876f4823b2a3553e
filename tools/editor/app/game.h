/* The game that is playing. The emulator has a thread of its own, so that neither it nor its sound
 * waits for the window. */
#pragma once

#include "tools/editor/app/editor.h"

typedef struct gbx_game gbx_game;

/** `path` is an executable or a cue sheet. */
void gbx_game_start(gbx_editor *editor, const char *path);

/** Waits for it to end. There need not be one. */
void gbx_game_stop(gbx_editor *editor);

void gbx_game_pause(gbx_game *game, bool paused);
bool gbx_game_is_paused(gbx_game *game);

/** Pauses, and runs one video frame. */
void gbx_game_step(gbx_game *game);

/** `name` is GDK's for the key; NULL lets go of them all. */
void gbx_game_key(gbx_game *game, const char *name, bool held);

/** Its counters as the Game view shows them. */
const char *gbx_game_counters(const gbx_game *game);
