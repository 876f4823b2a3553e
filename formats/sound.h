/* Cooked sound. A GBX_ENTRY_SOUND is a clip of any kind, and starts with a gbx_clip_header. What
 * clips play from sound RAM is in GBX_ENTRY_SAMPLES, whose addresses rise with their numbers. */
#pragma once

#include <stdint.h>

enum {
    GBX_SPU_RATE = 44100,
    GBX_SPU_PITCH_ONE = 0x1000, /* plays at GBX_SPU_RATE */
    GBX_SPU_PITCH_MOST = 0x3FFF,

    /* Sound RAM: the capture area, a silent block, the samples, and the reverb's work area. */
    GBX_SOUND_RAM_SILENCE = 0x1000,
    GBX_SOUND_RAM_SAMPLES = 0x1010,
    GBX_SOUND_RAM_END = 0x80000,

    /* SPU-ADPCM: a block is its filter and shift, its flags, and 28 nibbles. */
    GBX_ADPCM_BLOCK_BYTES = 16,
    GBX_ADPCM_BLOCK_SAMPLES = 28,
    GBX_ADPCM_END = 1 << 0,    /* go on at the voice's repeat address */
    GBX_ADPCM_REPEAT = 1 << 1, /* and do not mute the voice */
    GBX_ADPCM_LOOP_START = 1 << 2,
};

/** `size` bytes of blocks follow. A sample's last has GBX_ADPCM_END and GBX_ADPCM_REPEAT, and none
 *  has GBX_ADPCM_LOOP_START: whoever plays it sends it on to its loop or to the silent block. */
typedef struct {
    uint32_t address, size;
} gbx_samples_header;
_Static_assert(sizeof(gbx_samples_header) == 8, "a new layout needs a new GBX_BANK_VERSION");

typedef enum {
    GBX_CLIP_RESIDENT,
    GBX_CLIP_STREAM,
    GBX_CLIP_SONG,
    GBX_CLIP_KIND_COUNT
} gbx_clip_kind;

typedef enum {
    GBX_ROLE_EFFECT,
    GBX_ROLE_MUSIC,
    GBX_ROLE_AMBIENCE,
    GBX_ROLE_DIALOGUE,
    GBX_ROLE_COUNT
} gbx_role;

typedef struct {
    uint8_t kind, role;
    uint8_t material; /* the impact material whose default sound it is, or zero */
    uint8_t unused;
    uint32_t length; /* at GBX_SPU_RATE */
} gbx_clip_header;
_Static_assert(sizeof(gbx_clip_header) == 8, "a new layout needs a new GBX_BANK_VERSION");

typedef struct {
    gbx_clip_header header;
    uint32_t address, loop_address;
    uint32_t pitch;
} gbx_resident_clip;
_Static_assert(sizeof(gbx_resident_clip) == 20, "a new layout needs a new GBX_BANK_VERSION");

/* Each preset's name in files, and the bytes of its work area. */
#define GBX_REVERBS(REVERB)       \
    REVERB(none, 0)               \
    REVERB(room, 0x26C0)          \
    REVERB(small_studio, 0x1F40)  \
    REVERB(medium_studio, 0x4840) \
    REVERB(large_studio, 0x6FE0)  \
    REVERB(hall, 0xADE0)          \
    REVERB(half_echo, 0x3C00)     \
    REVERB(space_echo, 0xF6C0)    \
    REVERB(echo, 0x18040)         \
    REVERB(delay, 0x18040)

#define GBX_REVERB_ENUMERATOR_(name, bytes) GBX_REVERB_##name,
#define GBX_REVERB_BYTES_(name, bytes) bytes,
typedef enum { GBX_REVERBS(GBX_REVERB_ENUMERATOR_) } gbx_reverb;

static inline uint32_t gbx_reverb_bytes(gbx_reverb preset)
{
    static const uint32_t bytes[] = {GBX_REVERBS(GBX_REVERB_BYTES_)};
    return bytes[preset];
}

typedef struct {
    uint16_t reverb;       /* a gbx_reverb */
    uint16_t reverb_depth; /* Q12 */
} gbx_audio_settings;
