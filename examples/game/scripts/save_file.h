/* What is kept on the memory card. */
#pragma once

#include "game.h"

extern const gbx_save_file SAVE_FILE;

/** Starts to write the journey and the options. */
void save_file_write(void);

/** Takes them from the read that has just ended. False if it holds no save that makes sense. */
bool save_file_accept(void);
