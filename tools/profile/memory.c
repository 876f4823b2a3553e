#include "tools/profile/memory.h"

#include "formats/settings.h"
#include "tools/base/json_writer.h"
#include "tools/base/table.h"
#include "tools/build/inspect/inspect.h"
#include "tools/cook/images/texture.h"

typedef struct {
    const gbx_cooked_entry *entry;
    guint id;
    guint ram_bytes, vram_bytes, sound_ram_bytes;
} asset;

typedef struct {
    const char *name;
    guint used, capacity;
} pool;

static const char *const kind_names[] = {
    [GBX_ENTRY_SCENE] = "scene",        [GBX_ENTRY_MESH] = "mesh",
    [GBX_ENTRY_TEXTURE] = "texture",    [GBX_ENTRY_PREFAB] = "prefab",
    [GBX_ENTRY_IMAGE] = "image",        [GBX_ENTRY_TYPEFACE] = "font",
    [GBX_ENTRY_SKELETON] = "animation", [GBX_ENTRY_SPRITE_CLIPS] = "sprite clips",
    [GBX_ENTRY_SOUND] = "sound",        [GBX_ENTRY_SAMPLES] = "samples"};

static const gbx_scene_budget *scene_at(const gbx_build_result *build, guint index)
{
    return &g_array_index(build->scenes, gbx_scene_budget, index);
}

static const char *home_of(const gbx_cooked_entry *entry)
{
    return entry->is_linked ? "executable" : entry->page ? "pages" : "disc";
}

static GArray *list_assets(const gbx_build_result *build)
{
    GArray *assets = g_array_new(FALSE, FALSE, sizeof(asset));
    for (guint id = 0; id < build->entries->len; id++) {
        const gbx_cooked_entry *entry = build->entries->pdata[id];
        if (entry->kind >= G_N_ELEMENTS(kind_names) || !kind_names[entry->kind] ||
            entry->is_left_out)
            continue;
        const void *data = g_bytes_get_data(entry->bytes, NULL);
        asset cost = {entry, id, (guint)g_bytes_get_size(entry->bytes)};
        if (entry->kind == GBX_ENTRY_TEXTURE)
            cost.vram_bytes = gbx_texture_vram_bytes(entry->bytes);
        if (entry->kind == GBX_ENTRY_SAMPLES)
            cost.sound_ram_bytes = ((const gbx_samples_header *)data)->size;
        /* What comes from the disc is dropped once it is uploaded. */
        if (!entry->is_linked)
            cost.ram_bytes -= MIN(cost.ram_bytes, cost.vram_bytes + cost.sound_ram_bytes);
        g_array_append_val(assets, cost);
    }
    return assets;
}

static GArray *list_pools(const gbx_build_result *build, const gbx_scene_header *scene)
{
    GArray *pools = g_array_new(FALSE, FALSE, sizeof(pool));
    g_array_append_vals(pools, &(pool){"actors", scene->actor_count, scene->actor_capacity}, 1);
    const gbx_scene_pool *sizes = gbx_at(scene, scene->pools_at);
    const gbx_scene_component *components = gbx_at(scene, scene->components_at);
    for (guint type = 0; type < build->types->len; type++) {
        pool slots = {((const gbx_component_schema *)build->types->pdata[type])->name, 0,
                      sizes[type].capacity};
        for (guint i = 0; i < scene->component_count; i++) slots.used += components[i].type == type;
        if (slots.capacity) g_array_append_val(pools, slots);
    }
    return pools;
}

static void put_scene(GString *json, const gbx_build_result *build, const gbx_scene_budget *scene)
{
    g_autofree char *picture = gbx_vram_picture_path(build, scene);
    g_autoptr(GArray) pools = list_pools(build, gbx_header_of_scene(scene));
    gbx_json_open_object(json, NULL);
    gbx_json_put_string(json, "name", scene->entry->name);
    gbx_json_put_string(json, "stored_in", home_of(scene->entry));
    gbx_json_put_integer(json, "ram_bytes", scene->ram_bytes);
    gbx_json_put_integer(json, "vram_bytes", scene->memory.vram_bytes);
    gbx_json_put_integer(json, "sound_ram_bytes", scene->memory.sound_ram_bytes);
    gbx_json_put_string(json, "vram_picture", picture);
    gbx_json_open_object(json, "pools");
    for (guint i = 0; i < pools->len; i++) {
        const pool *slots = &g_array_index(pools, pool, i);
        gbx_json_open_object(json, slots->name);
        gbx_json_put_integer(json, "used", slots->used);
        gbx_json_put_integer(json, "capacity", slots->capacity);
        gbx_json_close_object(json);
    }
    gbx_json_close_object(json);
    gbx_json_close_object(json);
}

static void put_asset(GString *json, const gbx_build_result *build, const asset *cost)
{
    gbx_json_open_object(json, NULL);
    gbx_json_put_string(json, "name", cost->entry->name);
    gbx_json_put_string(json, "kind", kind_names[cost->entry->kind]);
    gbx_json_put_string(json, "stored_in", home_of(cost->entry));
    gbx_put_entry_shape(json, cost->entry->kind, cost->entry->bytes);
    gbx_json_put_integer(json, "ram_bytes", cost->ram_bytes);
    if (cost->vram_bytes) gbx_json_put_integer(json, "vram_bytes", cost->vram_bytes);
    if (cost->sound_ram_bytes) gbx_json_put_integer(json, "sound_ram_bytes", cost->sound_ram_bytes);
    gbx_json_open_array(json, "scenes");
    for (guint i = 0; i < build->scenes->len; i++)
        if (scene_at(build, i)->uses[cost->id])
            gbx_json_put_string(json, NULL, scene_at(build, i)->entry->name);
    gbx_json_close_array(json);
    gbx_json_close_object(json);
}

char *gbx_memory_to_json(const gbx_build_result *build)
{
    GString *json = g_string_new(NULL);
    gbx_json_open_object(json, NULL);
    gbx_json_put_string(json, "kind", "project");
    gbx_json_put_integer(json, "ram_bytes", build->ram_bytes);
    gbx_json_put_integer(json, "ram_limit_bytes", GBX_RAM_BYTES);
    gbx_json_put_integer(json, "vram_bytes", build->vram_bytes);
    gbx_json_put_integer(json, "vram_limit_bytes", build->vram_free_bytes);
    gbx_json_put_integer(json, "sound_ram_bytes", build->sound_ram_bytes);
    gbx_json_put_integer(json, "sound_ram_limit_bytes", build->sound_ram_limit_bytes);
    gbx_json_put_integer(json, "program_bytes", build->program_bytes);
    gbx_json_put_integer(json, "packet_bytes", build->packet_bytes);
    gbx_json_open_array(json, "scenes");
    for (guint i = 0; i < build->scenes->len; i++) put_scene(json, build, scene_at(build, i));
    gbx_json_close_array(json);
    g_autoptr(GArray) assets = list_assets(build);
    gbx_json_open_array(json, "assets");
    for (guint i = 0; i < assets->len; i++)
        put_asset(json, build, &g_array_index(assets, asset, i));
    gbx_json_close_array(json);
    gbx_json_close_object(json);
    return g_string_free(json, FALSE);
}

static int largest_first(gconstpointer first, gconstpointer second)
{
    const asset *a = first, *b = second;
    return (int)(b->ram_bytes + b->vram_bytes + b->sound_ram_bytes) -
           (int)(a->ram_bytes + a->vram_bytes + a->sound_ram_bytes);
}

static void print_assets(GString *text, const GArray *assets, const gbx_scene_budget *scene)
{
    enum { MOST_LISTED = 20 };
    g_autoptr(GPtrArray) rows = gbx_table_new();
    gbx_table_add(rows, "Asset, in KiB\tKind\tRAM\tVRAM\tSound\tStored in");
    asset rest = {0};
    guint count = 0;
    for (guint i = 0; i < assets->len; i++) {
        const asset *cost = &g_array_index(assets, asset, i);
        if (!scene->uses[cost->id]) continue;
        if (++count <= MOST_LISTED) {
            gbx_table_add(rows, "%s\t%s\t%.1f\t%.1f\t%.1f\t%s", cost->entry->name,
                          kind_names[cost->entry->kind], cost->ram_bytes / 1024.0,
                          cost->vram_bytes / 1024.0, cost->sound_ram_bytes / 1024.0,
                          home_of(cost->entry));
            continue;
        }
        rest.ram_bytes += cost->ram_bytes;
        rest.vram_bytes += cost->vram_bytes;
        rest.sound_ram_bytes += cost->sound_ram_bytes;
    }
    if (count > MOST_LISTED)
        gbx_table_add(rows, "%u more, which --json lists\t\t%.1f\t%.1f\t%.1f", count - MOST_LISTED,
                      rest.ram_bytes / 1024.0, rest.vram_bytes / 1024.0,
                      rest.sound_ram_bytes / 1024.0);
    gbx_table_print(text, rows, 2);
}

static void print_pools(GString *text, const GArray *pools)
{
    g_autoptr(GPtrArray) rows = gbx_table_new();
    gbx_table_add(rows, "Pool\tUsed\tSlots");
    for (guint i = 0; i < pools->len; i++) {
        const pool *slots = &g_array_index(pools, pool, i);
        gbx_table_add(rows, "%s\t%u\t%u", slots->name, slots->used, slots->capacity);
    }
    gbx_table_print(g_string_append_c(text, '\n'), rows, 2);
}

char *gbx_memory_to_text(const gbx_build_result *build)
{
    g_autofree char *summary = gbx_budget_summary(build->scenes);
    g_autoptr(GArray) assets = list_assets(build);
    g_array_sort(assets, largest_first);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < build->scenes->len; i++) {
        const gbx_scene_budget *scene = scene_at(build, i);
        g_autofree char *picture = gbx_vram_picture_path(build, scene);
        g_autoptr(GArray) pools = list_pools(build, gbx_header_of_scene(scene));
        g_string_append_printf(text, "%s: RAM %u KiB, VRAM %u KiB (see %s), sound RAM %u KiB\n\n",
                               scene->entry->name, gbx_kib(scene->ram_bytes),
                               gbx_kib(scene->memory.vram_bytes), picture,
                               gbx_kib(scene->memory.sound_ram_bytes));
        print_assets(text, assets, scene);
        print_pools(text, pools);
        g_string_append_c(text, '\n');
    }
    g_string_append_printf(
        text,
        "Always in RAM, in KiB: code and variables %u, linked assets %u, packets %u, stack %u, "
        "BIOS %u\n%s",
        gbx_kib(build->program_bytes), gbx_kib((guint)g_bytes_get_size(build->bank)),
        gbx_kib(build->packet_bytes), gbx_kib(GBX_STACK_BYTES), gbx_kib(GBX_RAM_START), summary);
    return g_string_free(text, FALSE);
}
