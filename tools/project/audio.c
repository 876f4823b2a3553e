#include "tools/project/audio.h"

#include <greybox/types.h>

void gbx_read_sound_settings(const gbx_reader *reader, const gbx_json *rule,
                             gbx_sound_settings *settings)
{
    gbx_read_integer(reader, gbx_json_member(rule, "rate"), 2000, GBX_SPU_RATE, &settings->rate);
    gbx_read_boolean(reader, gbx_json_member(rule, "stream"), &settings->stream);
    gbx_read_boolean(reader, gbx_json_member(rule, "mono"), &settings->mono);
    int role;
    if (gbx_read_choice(reader, gbx_json_member(rule, "role"),
                        GBX_NAMES("effect", "music", "ambience", "dialogue"), &role)) {
        settings->has_role = true;
        settings->role = (gbx_role)role;
    }
    gbx_read_string(reader, gbx_json_member(rule, "soundfont"), &settings->soundfont);
    gbx_read_integer(reader, gbx_json_member(rule, "voices"), 1, 24, &settings->voices);
}

#define REVERB_NAME(name, bytes) #name,

gbx_audio_settings gbx_read_audio(const gbx_reader *reader, const gbx_json *json)
{
    static const char *const presets[] = {GBX_REVERBS(REVERB_NAME) NULL};
    const gbx_reader inner = {reader->report, reader->file, NULL, "audio"};
    int reverb = GBX_REVERB_none;
    gint32 depth = GBX_FX(0.35);
    gbx_read_object(reader, json, GBX_NAMES("reverb", "reverb_depth", "soundfont", "song_kib"));
    gbx_read_choice(&inner, gbx_json_member(json, "reverb"), presets, &reverb);
    gbx_read_fixed(&inner, gbx_json_member(json, "reverb_depth"), 0, GBX_ONE, &depth);
    return (gbx_audio_settings){(uint16_t)reverb, (uint16_t)depth};
}

gbx_song_settings gbx_read_song_settings(const gbx_reader *reader, const gbx_json *json)
{
    const gbx_reader inner = {reader->report, reader->file, NULL, "audio"};
    gbx_song_settings settings = {.kib = GBX_SOUND_RAM_END / 1024};
    gbx_read_string(&inner, gbx_json_member(json, "soundfont"), &settings.soundfont);
    gbx_read_integer(&inner, gbx_json_member(json, "song_kib"), 1, settings.kib, &settings.kib);
    return settings;
}
