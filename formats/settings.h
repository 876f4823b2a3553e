/* Project settings as the console reads them, and the RAM that they cost. */
#pragma once

#include "formats/sound.h"
#include "formats/video.h"

/* What the engine's clock counts, on NTSC and PAL alike. */
enum { GBX_COUNTS_A_SECOND = 60 };

/** The most that the HUD holds at once. */
typedef struct {
    uint16_t layouts, rectangles, texts, glyphs;
} gbx_hud_budget;

typedef struct {
    uint16_t dent_kib, marks, debris, unused;
} gbx_damage_budget;

typedef struct {
    gbx_video_mode video;
    uint32_t triangle_budget;    /* the most that one frame draws */
    uint32_t clip_reserve;       /* polygons that splitting near the camera may add to a frame */
    uint32_t packet_cache_bytes; /* prebuilt packets, for both frames together */
    uint32_t particle_budget;
    gbx_hud_budget hud;
    gbx_damage_budget damage;
    gbx_audio_settings audio;
    uint32_t scene_count;
    uint32_t seed;
    uint8_t tick_period; /* in counts */
    uint8_t catch_up;    /* a gbx_catch_up */
    uint8_t max_ticks;   /* a frame */
    uint8_t interpolate;
    uint32_t frame_vblanks; /* the fewest that a frame stays on screen for */
} gbx_settings;
_Static_assert(sizeof(gbx_settings) == 60, "a new layout needs a new GBX_BANK_VERSION");

/* The build checks RAM with these figures, and the runtime asserts that it stays within them. */
enum {
    GBX_RAM_START = 0x10000, /* a console's BIOS owns what lies below until the game starts */
    GBX_RAM_BYTES = 0x200000,
    GBX_STACK_BYTES = 0x8000,
    GBX_DEPTH_SLOTS = 2048,
    GBX_VIEW_SLOTS = GBX_DEPTH_SLOTS + 37, /* with the layers before and behind the world */
    GBX_FRAME_SLOTS = GBX_VIEW_SLOTS + 4,  /* with those of the whole screen */
    GBX_MAX_VIEWS = 4,
    GBX_BYTES_PER_HUD_NODE = 128,
    GBX_BYTES_PER_HUD_RECTANGLE = 44,
    GBX_BYTES_PER_HUD_GLYPH = 24,
    GBX_MAX_PARTICLES = 2048,
    GBX_BYTES_PER_PARTICLE = 24,
    GBX_BYTES_PER_MESH_IN_VIEW = 64, /* for each view after the first */
    GBX_TRIANGLE_PACKET_BYTES = 48,  /* the largest: textured, Gouraud, with a texture window */
    GBX_BYTES_PER_ENTRY = 32,
    GBX_BYTES_PER_ACTOR = 208,
    GBX_BYTES_PER_INTERPOLATED_ACTOR = 80, /* more */
    GBX_BYTES_PER_COMPONENT = 128,         /* besides its own fields */
    GBX_BYTES_PER_MARK = 48,
    GBX_BYTES_PER_PIECE = 120, /* of debris */
    GBX_BYTES_PER_SYSTEM = 768,
};

/** What the frame being built and the frame being drawn take together. */
static inline uint32_t gbx_frame_bytes(const gbx_settings *settings)
{
    return 2 * (GBX_FRAME_SLOTS * 4 + settings->triangle_budget * GBX_TRIANGLE_PACKET_BYTES) +
           settings->packet_cache_bytes;
}

/** How many views a scene with room for that many Viewport components can draw. */
static inline uint32_t gbx_view_capacity(uint32_t viewports)
{
    return viewports < GBX_MAX_VIEWS ? viewports + 1 : GBX_MAX_VIEWS;
}

/** For one side of the frame. */
static inline uint32_t gbx_hud_packet_bytes(gbx_hud_budget budget)
{
    return (uint32_t)budget.rectangles * GBX_BYTES_PER_HUD_RECTANGLE +
           (uint32_t)budget.glyphs * GBX_BYTES_PER_HUD_GLYPH;
}

/** For a scene with room for that many Canvases and Rects. */
static inline uint32_t gbx_hud_node_capacity(gbx_hud_budget budget, uint32_t components)
{
    return components < budget.layouts ? components : budget.layouts;
}
