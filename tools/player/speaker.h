/* The console's sound on the desktop's, and the pace that keeps them together. */
#pragma once

#include <SDL.h>
#include <glib.h>

/** Zero if there is none. */
SDL_AudioDeviceID gbx_speaker_open(void);

/** Returns how much to lengthen the frame by. */
double gbx_speaker_play(SDL_AudioDeviceID speaker, const GArray *sound);

/** `due` starts as zero. */
void gbx_wait_for_next_frame(gint64 *due, double seconds);
