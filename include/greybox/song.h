/** What the sequencer has done. An AudioSource plays a song as it does any other clip. */
#pragma once

#include <greybox/types.h>

enum { GBX_MOST_SONGS = 4 };

/** Counted from the start of the game. It depends on timing, so show it or log it, but let no
 *  gameplay follow from it. */
typedef struct {
    uint32_t starts, loops, active_songs;
    uint32_t steals;          /* notes cut short for another note or for an effect */
    uint32_t denied_notes;    /* every voice outranked them */
    uint32_t capacity_errors; /* songs refused, as GBX_MOST_SONGS were playing */
    uint32_t peak_voices;     /* of all songs together */
    uint32_t pitch_clamps;    /* times that a voice was asked for more than it can play */
    uint32_t clock_faults;    /* songs stopped by a gap in the timer's interrupts */
    uint32_t longest_gap_cycles;
    uint32_t service_cycles, longest_service_cycles; /* the sum wraps */
    struct {
        gbx_sound sound; /* none unless it is playing */
        uint32_t voices, steals;
    } songs[GBX_MOST_SONGS];
} gbx_song_stats;

/** All of it as at one instant. */
gbx_song_stats gbx_read_song_stats(void);
