/* A scene's baked light, as `greybox bake` saves it beside the scene: this header, then a GVariant
 * of GBX_BAKE_RECORDS in little-endian normal form. A record is
 *
 *      identity   the actor's id, or else its path of names; empty for the scene's probes
 *      shape      a hash of the actor's faces, in its own space
 *      inputs     a hash of everything that its light depends on
 *      splits     a bit for each face and then each of its pieces, depth first, from the low bit
 *                 of each byte: whether it is split. Zeros at the end are left out
 *      light      RGB8 for each corner of each resulting face; or a gbx_probe_grid
 *
 * A record whose hashes do not match is merely out of date, so they may change between releases. */
#pragma once

#include <stdint.h>

enum { GBX_BAKE_MAGIC = 0x4B414247 /* "GBAK" */, GBX_BAKE_VERSION = 1 };

/** Light is stored as its root, so that shadows get the finer steps: (byte / this)². */
enum { GBX_BAKE_LIGHT_ONE = 128 };

enum { GBX_DEEPEST_SPLIT = 12 };

#define GBX_BAKE_RECORDS "a(sttayay)"

typedef struct {
    uint32_t magic, version;
    uint8_t digest[16]; /* MD5 of the records */
} gbx_bake_header;
_Static_assert(sizeof(gbx_bake_header) == 24, "a new layout needs a new GBX_BAKE_VERSION");
