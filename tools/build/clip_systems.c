#include "tools/build/clip_systems.h"

/* The audio system plays resident clips itself. */
static const char *const systems[GBX_CLIP_KIND_COUNT] = {
    [GBX_CLIP_RESIDENT] = "gbx_audio_system",
    [GBX_CLIP_STREAM] = "gbx_xa_system",
    [GBX_CLIP_SONG] = "gbx_songs_system",
};

void gbx_add_clip_systems(gbx_usage *usage, const gbx_bank *bank)
{
    if (!gbx_uses_system(usage, systems[GBX_CLIP_RESIDENT])) return;
    for (guint id = 0; id < bank->entries->len; id++) {
        if (((const gbx_cooked_entry *)bank->entries->pdata[id])->kind != GBX_ENTRY_SOUND) continue;
        const gbx_clip_header *clip = gbx_bank_entry_data(bank, id);
        gbx_use_system(usage, systems[clip->kind]);
    }
}
