#include "runtime/audio/playback.h"

#include <greybox/time.h>

const gbx_clip_player *gbx_clip_players[GBX_CLIP_KIND_COUNT] = {[GBX_CLIP_RESIDENT] =
                                                                    &gbx_resident_player};

bool gbx_audio_playback_start(gbx_audio_playback *playback, const gbx_clip_header *clip)
{
    gbx_audio_playback_stop(playback);
    playback->clip = clip;
    playback->position = playback->token = 0;
    if (!gbx_clip_players[clip->kind]->start(playback)) playback->clip = NULL;
    return playback->clip;
}

static void end(gbx_audio_playback *playback, bool ran_out)
{
    gbx_clip_players[playback->clip->kind]->stop(playback, ran_out);
    playback->clip = NULL;
}

void gbx_audio_playback_stop(gbx_audio_playback *playback)
{
    if (playback->clip) end(playback, false);
}

void gbx_audio_playback_tick(gbx_audio_playback *playback)
{
    const gbx_clip_header *clip = playback->clip;
    const gbx_clip_player *player = gbx_clip_players[clip->kind];
    player->update(playback);
    const uint32_t step = GBX_SPU_RATE / gbx_tick_rate();
    playback->position += player->pitch_is_speed ? step * playback->pitch >> GBX_FIXED_BITS : step;
    if (playback->position < clip->length) return;
    if (playback->loop)
        playback->position = clip->length ? playback->position % clip->length : 0;
    else
        end(playback, true);
}
