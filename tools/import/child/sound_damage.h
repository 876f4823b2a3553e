/* Whether a recording lacks some of what its container says that it holds. */
#pragma once

#include <glib.h>
#include <sndfile.h>
#include <stdbool.h>

/** An MP3 with no count of its frames, if cut exactly between two, is as good as a shorter one. */
bool gbx_sound_is_damaged(GBytes *bytes, const SF_INFO *info, sf_count_t frames_read);
