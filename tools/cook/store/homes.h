/* Where each entry of a bank lies, once it is known which scenes come from the disc. */
#pragma once

#include "tools/cook/bank.h"

typedef struct {
    guint entry_count;
    bool *in_scenes;    /* a row of entries for each scene: those that its own bank holds */
    bool *linked;       /* of samples: they stay in sound RAM through the whole game */
    guint32 *addresses; /* of samples. Scenes on the disc take turns with the same sound RAM */
    guint sound_ram_bytes;
    guint32 *scene_sound_bytes; /* the most of which is that */
} gbx_homes;

/** Marks, by number, the entries that a scene needs: itself and its samples too. */
void gbx_find_scene_entries(const gbx_bank *bank, guint scene, bool *set);

/** `on_disc` has an item for each scene. */
gbx_homes gbx_find_homes(const gbx_bank *bank, const bool *on_disc);
void gbx_homes_clear(gbx_homes *homes);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gbx_homes, gbx_homes_clear)

static inline bool *gbx_entries_of_scene(const gbx_homes *homes, guint scene)
{
    return homes->in_scenes + (gsize)scene * homes->entry_count;
}

/** A copy of a clip, which plays its samples from their new addresses. */
GBytes *gbx_rehome_clip(const gbx_bank *bank, const gbx_homes *homes, guint id);
