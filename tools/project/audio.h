/* What greybox.json says about sound. */
#pragma once

#include "formats/sound.h"
#include "tools/project/reader.h"

/** How a sound asset is cooked. */
typedef struct {
    gint32 rate; /* the most; zero for the default */
    bool stream, mono;
    bool has_role;
    gbx_role role;
    const char *soundfont; /* a song's own, or NULL */
    gint32 voices;         /* a song's; zero for the default */
} gbx_sound_settings;

#define GBX_SOUND_SETTING_NAMES "rate", "role", "stream", "mono", "soundfont", "voices"

static inline uint8_t gbx_role_or(const gbx_sound_settings *settings, gbx_role otherwise)
{
    return (uint8_t)(settings->has_role ? settings->role : otherwise);
}

/** From one rule of "assets". */
void gbx_read_sound_settings(const gbx_reader *reader, const gbx_json *rule,
                             gbx_sound_settings *settings);

/** From "audio", which may be NULL. */
gbx_audio_settings gbx_read_audio(const gbx_reader *reader, const gbx_json *json);

/** What all of a project's songs share. */
typedef struct {
    const char *soundfont; /* or NULL */
    gint32 kib;            /* the most sound RAM for their samples */
} gbx_song_settings;

/** From "audio" too. */
gbx_song_settings gbx_read_song_settings(const gbx_reader *reader, const gbx_json *json);
