/* The audio system's counters. */
#pragma once

#include <stdint.h>

#define GBX_AUDIO_COUNTERS(COUNTER)                                       \
    COUNTER(voices) /* held at the end of the frame, by songs too */      \
    COUNTER(voices_started)                                               \
    COUNTER(voices_stolen)                                                \
    COUNTER(voices_denied)                                                \
    COUNTER(loose_replaced) /* gbx_play_sound, when its table was full */ \
    COUNTER(loose_refused)

extern struct gbx_audio_counters {
    GBX_AUDIO_COUNTERS(GBX_COUNTER_MEMBER_)
} gbx_audio_counters;
