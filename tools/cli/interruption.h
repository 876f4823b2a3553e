/* Ctrl-C, and the other ways in which a command is ended from outside. */
#pragma once

#include <stdbool.h>

/** Sees to it that temporary files are removed however the program ends. Call it before the first
 *  is made, and before any thread is started. */
void gbx_prepare_for_interruption(void);

/** From now on the first signal only makes gbx_interrupted true, so that files can be saved. The
 *  program still ends by that signal, at exit. A second Ctrl-C ends it at once. */
void gbx_defer_interruption(void);
bool gbx_interrupted(void);

/** Call before exec, so that the temporary folder lasts until the next program has ended. */
void gbx_hand_over_temporary_folder(void);
