/* How loud a sound is in each ear. */
#pragma once

#include <greybox/audio.h>

#include "runtime/audio/playback.h"

void gbx_mixer_start(gbx_audio_settings settings);

/** The listener's place is looked up once, and kept until this says that it may have moved. */
void gbx_mixer_forget_ears(void);

/** Sets the playback's volumes and pitch. Here a zero in `options` is just zero. */
void gbx_mix(gbx_audio_playback *playback, gbx_role role, const gbx_sound_options *options);
