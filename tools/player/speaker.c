#include "tools/player/speaker.h"

#include "tools/player/emulator.h"

SDL_AudioDeviceID gbx_speaker_open(void)
{
    const SDL_AudioSpec format = {
        .freq = GBX_SAMPLE_RATE, .format = AUDIO_S16SYS, .channels = 2, .samples = 1024};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return 0;
    SDL_AudioDeviceID speaker = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
    if (speaker) SDL_PauseAudioDevice(speaker, 0);
    return speaker;
}

/* The sound card's clock is not the system's, so frames
 * stretch a little to keep its queue at a steady depth. */
double gbx_speaker_play(SDL_AudioDeviceID speaker, const GArray *sound)
{
    enum { TARGET_BYTES = 4 * GBX_SAMPLE_RATE / 20 };
    static const guint8 silence[TARGET_BYTES];
    if (!speaker) return 1;
    Uint32 queued = SDL_GetQueuedAudioSize(speaker);
    if (queued == 0) SDL_QueueAudio(speaker, silence, sizeof silence);
    if (queued < 4 * TARGET_BYTES)
        SDL_QueueAudio(speaker, sound->data, sound->len * sizeof(gint16));
    return queued > TARGET_BYTES ? 1.01 : 0.99;
}

void gbx_wait_for_next_frame(gint64 *due, double seconds)
{
    /* After a pause or a stall, go on from now instead of racing to catch up. */
    gint64 now = g_get_monotonic_time(), length = (gint64)(seconds * G_USEC_PER_SEC);
    *due = MAX(*due + length, now - 2 * length);
    if (*due > now) g_usleep((gulong)(*due - now));
}
