/* Plays a clip from sound RAM on one voice. */
#include <greybox/math.h>

#include "runtime/audio/playback.h"
#include "runtime/audio/voices.h"

static gbx_spu_note note_of(const gbx_audio_playback *playback)
{
    const gbx_resident_clip *clip = (const gbx_resident_clip *)playback->clip;
    int32_t pitch = (int32_t)((clip->pitch * playback->pitch + GBX_ONE / 2) >> GBX_FIXED_BITS);
    return (gbx_spu_note){
        clip->address,          playback->loop ? clip->loop_address : GBX_SOUND_RAM_SILENCE,
        GBX_SPU_PLAIN_ENVELOPE, (uint16_t)gbx_clamp(pitch, 1, GBX_SPU_PITCH_MOST),
        playback->left,         playback->right,
        playback->reverb};
}

static bool is_silent_loop(const gbx_audio_playback *playback)
{
    return playback->loop && !(playback->left | playback->right);
}

static bool start(gbx_audio_playback *playback)
{
    const gbx_spu_note note = note_of(playback);
    if (!is_silent_loop(playback))
        playback->token = gbx_voice_start(&note, playback->priority, NULL);
    return true;
}

/* A loop holds a voice only while it can be heard, and waits for a free one when it has none. */
static void update(gbx_audio_playback *playback)
{
    const gbx_voice voice = playback->token;
    if (is_silent_loop(playback)) {
        gbx_voice_stop(voice);
    } else if (gbx_voice_is_held(voice)) {
        const gbx_spu_note note = note_of(playback);
        gbx_voice_set_volume(voice, note.left, note.right);
        gbx_voice_set_pitch(voice, note.pitch);
        gbx_voice_set_repeat_address(voice, note.repeat_address);
    } else if (playback->loop && gbx_voices_count().held < GBX_SPU_VOICES) {
        start(playback);
    }
}

static void stop(gbx_audio_playback *playback, bool ran_out)
{
    (ran_out ? gbx_voice_abandon : gbx_voice_stop)(playback->token);
}

const gbx_clip_player gbx_resident_player = {start, update, stop, .pitch_is_speed = true};
