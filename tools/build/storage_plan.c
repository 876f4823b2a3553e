#include "tools/build/storage_plan.h"

#include "formats/scene.h"
#include "tools/cook/store/homes.h"

static const gbx_scene *scene_at(const gbx_bank *bank, guint index)
{
    return bank->inventory->scenes->pdata[index];
}

static guint kib_of(guint blocks)
{
    return blocks * GBX_BLOCK_BYTES / 1024;
}

static const char *largest_paged_mesh(const gbx_bank *bank)
{
    const gbx_cooked_entry *largest = NULL;
    for (guint id = 0; id < bank->entries->len; id++) {
        const gbx_cooked_entry *entry = bank->entries->pdata[id];
        if (entry->page &&
            (!largest || g_bytes_get_size(entry->bytes) > g_bytes_get_size(largest->bytes)))
            largest = entry;
    }
    return largest ? largest->name : "none";
}

static void check_chosen_pool(const gbx_storage_plan *plan, gbx_report *report)
{
    const gbx_pool_sizes sizes = plan->pool;
    if (plan->store.pool_blocks < sizes.least)
        gbx_report_add(report, GBX_PROBLEM,
                       GBX_PROJECT_FILE
                       ": streaming.pool_kib must be at least %u, to hold "
                       "collision and the largest mesh (%s); raise it, or leave it out",
                       kib_of(sizes.least), largest_paged_mesh(plan->bank));
    else if (plan->store.pool_blocks < sizes.needed)
        gbx_report_add(report, GBX_WARNING,
                       GBX_PROJECT_FILE ": a view may need more than streaming.pool_kib holds, and "
                                        "then loses meshes; raise it to %u, or lower the camera's "
                                        "\"far\"",
                       kib_of(sizes.needed));
}

gbx_storage_plan gbx_plan_storage(const gbx_bank *bank, const gbx_usage *usage, gbx_report *report)
{
    const guint scene_count = bank->inventory->scenes->len,
                chosen_blocks = (guint)bank->project->storage.pool_kib * 1024 / GBX_BLOCK_BYTES;
    gbx_storage_plan plan = {{g_new(bool, scene_count),
                              .plays_sound = gbx_uses_system(usage, "gbx_audio_system"),
                              .schema_hash = gbx_usage_schema_hash(usage)},
                             bank,
                             gbx_size_pool(bank)};
    for (guint i = 0; i < scene_count; i++)
        plan.store.on_disc[i] = scene_at(bank, i)->storage.load == GBX_LOAD_FROM_DISC;
    if (gbx_uses_system(usage, "gbx_disc_files_system"))
        plan.store.files = plan.files = gbx_read_game_files(bank->project, report);
    plan.store.pool_blocks = plan.pool.wanted && chosen_blocks ? chosen_blocks : plan.pool.wanted;
    if (chosen_blocks) check_chosen_pool(&plan, report);
    return plan;
}

void gbx_storage_plan_clear(gbx_storage_plan *plan)
{
    g_free(plan->store.on_disc);
    if (plan->files) g_ptr_array_unref(plan->files);
}

/* What would leave the executable with the scene. */
static gsize own_bytes_of(gbx_storage_plan *plan, guint scene)
{
    plan->store.on_disc[scene] = true;
    g_auto(gbx_homes) homes = gbx_find_homes(plan->bank, plan->store.on_disc);
    plan->store.on_disc[scene] = false;
    gsize bytes = 0;
    for (guint id = 0; id < homes.entry_count; id++)
        if (gbx_entries_of_scene(&homes, scene)[id])
            bytes += g_bytes_get_size(((gbx_cooked_entry *)plan->bank->entries->pdata[id])->bytes);
    return bytes;
}

static bool move_largest_scene(gbx_storage_plan *plan)
{
    gsize most = 0;
    guint largest = 0;
    for (guint i = 0; i < plan->bank->inventory->scenes->len; i++) {
        if (plan->store.on_disc[i] || scene_at(plan->bank, i)->storage.load == GBX_LOAD_LINKED)
            continue;
        const gsize bytes = own_bytes_of(plan, i);
        if (bytes > most) most = bytes, largest = i;
    }
    if (most) plan->store.on_disc[largest] = true;
    return most;
}

bool gbx_economise(gbx_storage_plan *plan, guint excess)
{
    if (move_largest_scene(plan)) return true;
    guint *blocks = &plan->store.pool_blocks;
    if (!excess || plan->bank->project->storage.pool_kib || *blocks <= plan->pool.needed)
        return false;
    *blocks -= MIN(*blocks - plan->pool.needed, excess / GBX_BYTES_PER_BLOCK + 1);
    return true;
}

void gbx_add_storage_systems(gbx_usage *usage, const gbx_bank *bank, const gbx_stored_game *game)
{
    for (guint i = 0; i < bank->inventory->scenes->len; i++)
        if (((const gbx_scene_header *)gbx_bank_entry_data(bank, GBX_ID_FIRST_SCENE + i))
                ->visibility_at)
            gbx_use_system(usage, "gbx_visibility_system");
    if (game->store) gbx_use_system(usage, "gbx_disc_system");
    if (game->loads) gbx_use_system(usage, "gbx_disc_scenes_system");
    if (bank->pages->len > 1) gbx_use_system(usage, "gbx_streaming_system");
    for (guint i = 0; i < bank->pages->len; i++)
        if (((const gbx_cooked_page *)bank->pages->pdata[i])->triangles)
            gbx_use_system(usage, "gbx_paged_collision_system");
}

static void tell_scenes(const gbx_storage_plan *plan, gbx_report *report)
{
    g_autoptr(GString) linked = g_string_new(NULL), on_disc = g_string_new(NULL);
    bool chose = false;
    for (guint i = 0; i < plan->bank->inventory->scenes->len; i++) {
        const gbx_scene *scene = scene_at(plan->bank, i);
        GString *list = plan->store.on_disc[i] ? on_disc : linked;
        g_string_append_printf(list, "%s%s", list->len ? ", " : "", scene->name);
        chose |= plan->store.on_disc[i] && scene->storage.load == GBX_LOAD_AUTOMATIC;
    }
    if (chose)
        gbx_report_add(
            report, GBX_NOTE,
            "not every scene fits in memory at once; loaded from the disc: %s; linked: %s",
            on_disc->str, linked->len ? linked->str : "none");
}

void gbx_tell_storage_plan(const gbx_storage_plan *plan, gbx_report *report)
{
    tell_scenes(plan, report);
    const GPtrArray *pages = plan->bank->pages;
    guint blocks = 0;
    for (guint i = 0; i < pages->len; i++) blocks += ((gbx_cooked_page *)pages->pdata[i])->blocks;
    if (!blocks) return;
    g_autofree char *shortage =
        plan->store.pool_blocks < plan->pool.wanted
            ? g_strdup_printf(", where %u would hold all that is near", kib_of(plan->pool.wanted))
            : g_strdup("");
    gbx_report_add(report, GBX_NOTE, "%u pages, %u KiB in all, stream through a pool of %u KiB%s",
                   pages->len - 1, kib_of(blocks), kib_of(plan->store.pool_blocks), shortage);
}

char *gbx_storage_advice(const gbx_storage_plan *plan)
{
    if (plan->store.pool_blocks)
        return g_strdup_printf("lower %s (the page pool takes %u KiB), ",
                               plan->bank->project->storage.pool_kib ? "streaming.pool_kib"
                                                                     : "the camera's \"far\"",
                               kib_of(plan->store.pool_blocks));
    for (guint i = 0; i < plan->bank->inventory->scenes->len; i++)
        if (!plan->store.on_disc[i]) return g_strdup("set \"load\" to \"auto\", ");
    return g_strdup("stream large levels with \"streaming\": {\"geometry\": true}, ");
}
