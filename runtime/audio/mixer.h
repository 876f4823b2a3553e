/* How loud a sound is in each ear. */
#pragma once

#include <greybox/audio.h>

#include "runtime/audio/playback.h"

void gbx_mixer_start(gbx_audio_settings settings);

/** Sets the playback's volumes and pitch. Here a zero in `options` is just zero. */
void gbx_mix(gbx_audio_playback *playback, gbx_role role, const gbx_sound_options *options);
