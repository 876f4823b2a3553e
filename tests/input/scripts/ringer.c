/* Moves at a sound's end, and so would stray if a replay saw that at another tick. */
#include <greybox/greybox.h>

#define Ringer_FIELDS(PROP, STATE) STATE(int32_t rings)
GBX_COMPONENT(Ringer);

static void ringer_tick(Ringer *ringer, gbx_actor self)
{
    gbx_audio_source *source = gbx_get(self, gbx_audio_source);
    if (gbx_audio_is_playing(source)) return;
    gbx_move_xyz(self, GBX_FX(0.1), 0, 0);
    source->pitch = GBX_ONE + ringer->rings % 5 * GBX_FX(0.3);
    gbx_audio_play(source);
    if (++ringer->rings == 3) gbx_log("rang thrice");
}

GBX_DEFINE(Ringer, .needs = "AudioSource", .tick = ringer_tick);
