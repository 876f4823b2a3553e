/* Brings a scene from the disc: its parcels to VRAM and sound RAM, and its bank to its arena. */
#include "runtime/core/bank.h"
#include "runtime/disc/loading.h"
#include "runtime/disc/store.h"
#include "runtime/psx/display.h"
#include "runtime/psx/gpu.h"
#include "runtime/psx/spu.h"
#include "runtime/world/world.h"

static struct {
    const gbx_bank_header *bank; /* or NULL */
    uint32_t id;
    const void *linked_entry;
} loaded;

static void read_now(gbx_extent extent, void *target)
{
    gbx_cd_read read;
    gbx_store_read(&read, extent, target, 0);
    gbx_loading_wait(&read, 0);
    gbx_disc_delay = GBX_DELAY_LOAD;
}

static void *take_room(gbx_arena *arena, gbx_extent extent)
{
    return gbx_arena_take(arena, gbx_sectors_for(extent.size) * GBX_ISO_SECTOR_BYTES);
}

static void unpack(const void *parcel, uint32_t size)
{
    gbx_display_hold();
    for (const gbx_upload *upload = parcel; upload != gbx_at(parcel, size);
         upload = gbx_at(upload + 1, upload->size)) {
        if (upload->area.width)
            gbx_gpu_upload(upload->area, upload + 1);
        else
            gbx_spu_upload(upload->sound_address, upload + 1, upload->size);
    }
}

static void upload_parcels(const gbx_arena *arena, const gbx_stored_scene *scene)
{
    const gbx_extent *parcels = gbx_at(gbx_store(), scene->parcels_at);
    for (uint32_t i = 0; i < scene->parcel_count; i++) {
        gbx_arena borrowed = *arena;
        void *parcel = take_room(&borrowed, parcels[i]);
        read_now(parcels[i], parcel);
        unpack(parcel, parcels[i].size);
    }
}

static uint32_t sectors_of(const gbx_stored_scene *scene)
{
    const gbx_extent *parcels = gbx_at(gbx_store(), scene->parcels_at);
    uint32_t sectors = gbx_sectors_for(scene->bank.size);
    for (uint32_t i = 0; i < scene->parcel_count; i++) sectors += gbx_sectors_for(parcels[i].size);
    return sectors;
}

static void unload(void)
{
    if (!loaded.bank) return;
    gbx_bank_unmount(loaded.bank);
    gbx_entry_mount(loaded.id, GBX_ENTRY_SCENE, loaded.linked_entry);
    loaded.bank = NULL;
}

static void load_bank(gbx_arena *arena, gbx_extent extent, uint32_t id)
{
    gbx_bank_header *bank = take_room(arena, extent);
    read_now(extent, bank);
    const char *problem = gbx_bank_problem(bank, gbx_linked_bank_header()->schema_hash);
    GBX_ASSERT(!problem, "a scene on the disc cannot be used: %s", problem);
    loaded.bank = bank;
    loaded.id = id;
    loaded.linked_entry = gbx_entry(id, GBX_ENTRY_SCENE);
    gbx_bank_mount(bank);
}

static void fetch(gbx_arena *arena, uint32_t id)
{
    static bool has_common;
    const gbx_store_index *store = gbx_store();
    const gbx_stored_scene *scene = gbx_at(store, store->scenes_at);
    scene += id - GBX_ID_FIRST_SCENE;
    /* A scene that restarts finds all of itself where it was. */
    if (loaded.bank && loaded.id == id) {
        take_room(arena, scene->bank);
        return;
    }
    unload();
    gbx_loading_expect(sectors_of(scene) + (has_common ? 0 : sectors_of(&store->common)));
    if (!has_common) upload_parcels(arena, &store->common);
    has_common = true;
    upload_parcels(arena, scene);
    if (scene->bank.size) load_bank(arena, scene->bank, id);
    gbx_loading_end();
}

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    (void)arena;
    (void)settings;
    gbx_fetch_scene = fetch;
}

const gbx_system gbx_disc_scenes_system = {.name = "disc_scenes", .start = start};
