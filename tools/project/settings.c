#include "tools/project/settings.h"

#include <greybox/clock.h>

#include "tools/project/audio.h"

static gbx_video_mode read_display(const gbx_reader *reader, const gbx_json *json)
{
    gint32 width = 640, height = 480;
    int pal = 0;
    bool dither = true;
    if (gbx_read_object(reader, json, GBX_NAMES("width", "height", "video", "dither"))) {
        gbx_reader inner = *reader;
        inner.owner = "display";
        gbx_read_listed_number(&inner, gbx_json_member(json, "width"),
                               GBX_NAMES("256", "320", "368", "512", "640"), &width);
        gbx_read_listed_number(&inner, gbx_json_member(json, "height"), GBX_NAMES("240", "480"),
                               &height);
        gbx_read_choice(&inner, gbx_json_member(json, "video"), GBX_NAMES("ntsc", "pal"), &pal);
        gbx_read_boolean(&inner, gbx_json_member(json, "dither"), &dither);
    }
    return (gbx_video_mode){(uint16_t)width, (uint16_t)height, pal, !dither, 0};
}

static void read_time(const gbx_reader *outer, const gbx_json *json, gbx_settings *settings)
{
    const gbx_reader reader = {outer->report, outer->file, NULL, "time"};
    gint32 rate = GBX_COUNTS_A_SECOND, frame_rate = GBX_COUNTS_A_SECOND, max_ticks = 8;
    int catch_up = GBX_CATCH_UP_CAP;
    bool interpolate = settings->video.pal;
    gbx_read_object(outer, json,
                    GBX_NAMES("tick_rate", "catch_up", "max_ticks", "interpolate", "frame_rate"));
    gbx_read_listed_number(&reader, gbx_json_member(json, "frame_rate"),
                           GBX_NAMES("60", "30", "20", "15"), &frame_rate);
    gbx_read_listed_number(
        &reader, gbx_json_member(json, "tick_rate"),
        GBX_NAMES("60", "30", "20", "15", "12", "10", "6", "5", "4", "3", "2", "1"), &rate);
    gbx_read_choice(&reader, gbx_json_member(json, "catch_up"),
                    GBX_NAMES("unbounded", "interleave", "cap"), &catch_up);
    gbx_read_integer(&reader, gbx_json_member(json, "max_ticks"), 1, UINT8_MAX, &max_ticks);
    gbx_read_boolean(&reader, gbx_json_member(json, "interpolate"), &interpolate);
    settings->tick_period = (uint8_t)(GBX_COUNTS_A_SECOND / rate);
    settings->frame_vblanks = (uint32_t)(GBX_COUNTS_A_SECOND / frame_rate);
    settings->catch_up = (uint8_t)catch_up;
    settings->max_ticks = (uint8_t)max_ticks;
    settings->interpolate = interpolate;
}

static void read_hud_budget(const gbx_reader *outer, const gbx_json *json, gbx_hud_budget *budget)
{
    const gbx_reader reader = {outer->report, outer->file, NULL, "hud"};
    gint32 layouts = 96, rectangles = 256, texts = 48, glyphs = 768;
    gbx_read_object(outer, json, GBX_NAMES("layouts", "rectangles", "texts", "glyphs"));
    gbx_read_integer(&reader, gbx_json_member(json, "layouts"), 1, 2048, &layouts);
    gbx_read_integer(&reader, gbx_json_member(json, "rectangles"), 0, 4096, &rectangles);
    gbx_read_integer(&reader, gbx_json_member(json, "texts"), 0, 1024, &texts);
    gbx_read_integer(&reader, gbx_json_member(json, "glyphs"), 0, 8192, &glyphs);
    *budget = (gbx_hud_budget){(uint16_t)layouts, (uint16_t)rectangles, (uint16_t)texts,
                               (uint16_t)glyphs};
}

static gbx_damage_budget read_damage_budget(const gbx_reader *outer, const gbx_json *json)
{
    const gbx_reader reader = {outer->report, outer->file, NULL, "damage"};
    gint32 dent_kib = 64, marks = 32, debris = 96;
    gbx_read_object(outer, json, GBX_NAMES("dent_kib", "marks", "debris"));
    gbx_read_integer(&reader, gbx_json_member(json, "dent_kib"), 0, 1024, &dent_kib);
    gbx_read_integer(&reader, gbx_json_member(json, "marks"), 0, 1024, &marks);
    gbx_read_integer(&reader, gbx_json_member(json, "debris"), 0, 2048, &debris);
    return (gbx_damage_budget){(uint16_t)dent_kib, (uint16_t)marks, (uint16_t)debris};
}

void gbx_read_settings(const gbx_reader *reader, const gbx_json *json, gbx_disc_region region,
                       gbx_settings *settings)
{
    gint32 triangle_budget = 4096, clip_reserve = 1024, packet_cache = 384;
    gbx_read_integer(reader, gbx_json_member(json, "triangle_budget"), 1, 16384, &triangle_budget);
    gbx_read_integer(reader, gbx_json_member(json, "clip_reserve"), 0, 16384, &clip_reserve);
    gbx_read_integer(reader, gbx_json_member(json, "packet_cache_kib"), 0, 1536, &packet_cache);
    settings->video = read_display(reader, gbx_json_member(json, "display"));
    if (region != GBX_REGION_OF_PROJECT) settings->video.pal = region == GBX_REGION_EUROPE;
    read_time(reader, gbx_json_member(json, "time"), settings);
    read_hud_budget(reader, gbx_json_member(json, "hud"), &settings->hud);
    settings->damage = read_damage_budget(reader, gbx_json_member(json, "damage"));
    settings->audio = gbx_read_audio(reader, gbx_json_member(json, "audio"));
    gint32 particles = 256;
    gbx_read_integer(reader, gbx_json_member(json, "particle_budget"), 0, GBX_MAX_PARTICLES,
                     &particles);
    settings->particle_budget = (uint32_t)particles;
    gint32 seed = 1;
    gbx_read_integer(reader, gbx_json_member(json, "seed"), 0, G_MAXINT32, &seed);
    settings->seed = (uint32_t)seed;
    settings->triangle_budget = (uint32_t)triangle_budget;
    settings->clip_reserve = (uint32_t)clip_reserve;
    settings->packet_cache_bytes = (uint32_t)packet_cache * 1024;
}
