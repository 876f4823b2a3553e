/* One playing of a clip of any kind. Whether it plays is counted in ticks from the clip's length,
 * never read from the hardware, so a replay sees the same. */
#pragma once

#include <greybox/types.h>

#include "formats/sound.h"

typedef struct {
    const gbx_clip_header *clip; /* NULL unless it is playing; it then stays where it is */
    uint32_t position;           /* at GBX_SPU_RATE */
    uint32_t token;              /* its player's own, such as a voice */
    uint16_t left, right;        /* up to GBX_SPU_FULL_VOLUME, with the mixer's volumes in them */
    uint16_t pitch;              /* Q12 */
    uint8_t priority;
    bool loop, reverb;
} gbx_audio_playback;

/** What plays one kind of clip. Each is called in a tick. */
typedef struct {
    /** False to refuse it, for a reason that does not depend on timing. */
    bool (*start)(gbx_audio_playback *playback);

    /** Each tick: the volumes, the pitch and `loop` may have changed. */
    void (*update)(gbx_audio_playback *playback);

    /** When `ran_out`, its time is up, but the hardware may be a little behind: let it finish. */
    void (*stop)(gbx_audio_playback *playback, bool ran_out);

    bool pitch_is_speed;
} gbx_clip_player;

/** A kind's system puts its player here as it starts. The build lists that system for a game with
 *  such a clip: see tools/build/clip_systems.c. */
extern const gbx_clip_player *gbx_clip_players[GBX_CLIP_KIND_COUNT];

extern const gbx_clip_player gbx_resident_player;

/** Set everything from `left` on first. */
bool gbx_audio_playback_start(gbx_audio_playback *playback, const gbx_clip_header *clip);

/** Does nothing unless it is playing. A player may call it, to make room. */
void gbx_audio_playback_stop(gbx_audio_playback *playback);

void gbx_audio_playback_tick(gbx_audio_playback *playback);
