/* A cooked song: a gbx_song_clip, its tones, and its events. Tempo, programs, the pedal and the
 * bank's zones have been worked out, so what is left is what the voices must be told. */
#pragma once

#include "formats/sound.h"

enum {
    GBX_SONG_STEPS_A_SECOND = 1024, /* a whole number of CPU cycles each */
    GBX_SONG_CHANNELS = 16,
    GBX_SONG_PAN_SIDE = 32, /* a pan runs from minus this, the left, to this */
    GBX_SONG_GAIN_BITS = 15,
};

/** One zone of the bank at one key. */
typedef struct {
    uint32_t address, repeat_address;
    uint32_t envelope;      /* the hardware's ADSR word */
    uint16_t pitch;         /* it may be over GBX_SPU_PITCH_MOST */
    uint16_t vibrato;       /* how far it moves the pitch, as a Q12 share */
    uint16_t vibrato_rate;  /* Q16 turns a step */
    uint16_t vibrato_delay; /* steps */
    int16_t pan;
    uint16_t unused;
} gbx_song_tone;
_Static_assert(sizeof(gbx_song_tone) == 24, "a new layout needs a new GBX_BANK_VERSION");

typedef enum {
    GBX_SONG_NOTE_ON,  /* `first` is the tone, and `second` the gain */
    GBX_SONG_NOTE_OFF, /* lets go of each tone that has the channel and the key */
    GBX_SONG_MIX,      /* the channel's gain, and its pan plus GBX_SONG_PAN_SIDE */
    GBX_SONG_TUNE,     /* the channel's Q12 bend, and what its wheel adds to a tone's vibrato */
    GBX_SONG_WAIT,
    GBX_SONG_LOOP_END,
    GBX_SONG_END,
} gbx_song_event_kind;

typedef struct {
    uint16_t wait; /* steps since the event before */
    uint8_t kind : 4, channel : 4;
    uint8_t key;
    uint16_t first, second;
} gbx_song_event;
_Static_assert(sizeof(gbx_song_event) == 8, "a new layout needs a new GBX_BANK_VERSION");

typedef struct {
    gbx_clip_header header;
    uint16_t voices, tone_count;
    uint32_t loop_event; /* it has no wait, and from it every channel is set afresh */
} gbx_song_clip;
_Static_assert(sizeof(gbx_song_clip) == 16, "a new layout needs a new GBX_BANK_VERSION");

static inline const gbx_song_tone *gbx_song_tones(const gbx_song_clip *clip)
{
    return (const gbx_song_tone *)(clip + 1);
}

static inline const gbx_song_event *gbx_song_events(const gbx_song_clip *clip)
{
    return (const gbx_song_event *)(gbx_song_tones(clip) + clip->tone_count);
}
