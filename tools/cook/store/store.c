#include "tools/cook/store/store.h"

#include "tools/base/containers.h"
#include "tools/base/files.h"
#include "tools/cook/blob.h"
#include "tools/cook/store/homes.h"
#include "tools/cook/store/pages.h"
#include "tools/cook/store/parcels.h"

static void free_file(gpointer data)
{
    gbx_game_file *file = data;
    g_free(file->name);
    g_bytes_unref(file->bytes);
    g_free(file);
}

GPtrArray *gbx_read_game_files(const gbx_project *project, gbx_report *report)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(free_file);
    g_autofree char *folder = g_build_filename(project->folder, GBX_FILES_FOLDER, NULL);
    g_auto(GStrv) names = gbx_folder_files(folder);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL),
                        *shown = g_build_filename(GBX_FILES_FOLDER, *name, NULL);
        g_autoptr(GError) error = NULL;
        GBytes *bytes = gbx_file_read(path, &error);
        if (bytes)
            g_ptr_array_add(
                files, g_memdup2(&(gbx_game_file){g_strdup(*name), bytes}, sizeof(gbx_game_file)));
        else
            gbx_report_error(report, shown, error);
    }
    return files;
}

typedef struct {
    const gbx_bank *bank;
    const gbx_store_plan *plan;
    gbx_homes homes;
    GByteArray *store, *index;
    gbx_stored_scene_cost *costs;
    guint scene_bytes;
    bool loads, has_index;
} storing;

static guint in_whole_sectors(guint bytes)
{
    return gbx_sectors_for(bytes) * GBX_ISO_SECTOR_BYTES;
}

static gbx_extent put(storing *job, const void *data, gsize size)
{
    const guint32 at = gbx_blob_add(job->store, NULL, in_whole_sectors((guint)size));
    if (size) memcpy(job->store->data + at, data, size);
    return (gbx_extent){at / GBX_ISO_SECTOR_BYTES, (uint32_t)size};
}

static gbx_extent put_bytes(storing *job, GBytes *bytes)
{
    return put(job, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static GBytes *scene_with_only_a_name(const gbx_scene_header *scene)
{
    GByteArray *blob = g_byte_array_new();
    gbx_blob_add(blob, NULL, sizeof *scene);
    const gbx_scene_header header = {gbx_blob_add_string(blob, gbx_at(scene, scene->name_at))};
    return gbx_blob_finish(blob, &header, sizeof header);
}

/* What a bank holds of an entry that is at home in it; NULL for nothing. */
static GBytes *kept_of(const storing *job, guint id, bool linked)
{
    const gbx_cooked_entry *entry = gbx_bank_at(job->bank, id);
    if (entry->kind == GBX_ENTRY_SAMPLES && job->loads) return NULL;
    if (entry->kind == GBX_ENTRY_SOUND) return gbx_rehome_clip(job->bank, &job->homes, id);
    if (entry->kind == GBX_ENTRY_TEXTURE && !linked)
        return gbx_texture_without_pixels(gbx_bank_entry_data(job->bank, id));
    return g_bytes_ref(entry->bytes);
}

/* `contents` has an item for each entry number of the build. It takes those that are not NULL. */
static GBytes *write_bank(const storing *job, GBytes **contents)
{
    const guint id_count = job->homes.entry_count + job->has_index;
    gbx_bank_header header = {GBX_BANK_MAGIC, GBX_BANK_VERSION, job->plan->schema_hash,
                              .id_count = (uint16_t)id_count};
    for (guint id = 0; id < id_count; id++)
        if (contents[id]) header.entry_count++;
    GByteArray *blob = g_byte_array_new();
    gbx_blob_add(blob, NULL, sizeof header + header.entry_count * sizeof(gbx_bank_entry));
    for (guint id = 0, written = 0; id < id_count; id++) {
        g_autoptr(GBytes) bytes = contents[id];
        if (!bytes) continue;
        const gsize size = g_bytes_get_size(bytes);
        const gbx_bank_entry entry = {
            (uint16_t)(id < job->homes.entry_count ? gbx_bank_at(job->bank, id)->kind
                                                   : GBX_ENTRY_STORE),
            (uint16_t)id, gbx_blob_add(blob, g_bytes_get_data(bytes, NULL), size), (uint32_t)size};
        memcpy(blob->data + sizeof header + written++ * sizeof entry, &entry, sizeof entry);
    }
    header.size = blob->len;
    return gbx_blob_finish(blob, &header, sizeof header);
}

static GBytes **new_contents(const storing *job)
{
    return g_new0(GBytes *, job->homes.entry_count + 1);
}

/* `scene` is NULL for those of the whole game. */
static gbx_stored_scene put_parcels(storing *job, const bool *ids, const gbx_scene_header *scene)
{
    g_autoptr(GPtrArray) parcels = gbx_parcels_new();
    for (guint id = 0; id < job->homes.entry_count && job->plan->plays_sound; id++) {
        if (!ids[id] || gbx_bank_at(job->bank, id)->kind != GBX_ENTRY_SAMPLES) continue;
        const gbx_samples_header *samples = gbx_bank_entry_data(job->bank, id);
        gbx_parcel_samples(parcels, job->homes.addresses[id], (const guint8 *)(samples + 1),
                           samples->size);
    }
    for (guint i = 0; scene && i < scene->texture_count; i++) {
        const gbx_scene_texture *place =
            (const gbx_scene_texture *)gbx_at(scene, scene->textures_at) + i;
        if (ids[place->texture])
            gbx_parcel_pixels(parcels, gbx_bank_entry_data(job->bank, place->texture), place);
    }
    const gbx_stored_scene stored = {.parcel_count = parcels->len, .parcels_at = job->index->len};
    for (guint i = 0; i < parcels->len; i++) {
        const GByteArray *parcel = parcels->pdata[i];
        const gbx_extent extent = put(job, parcel->data, parcel->len);
        gbx_blob_add(job->index, &extent, sizeof extent);
        job->scene_bytes = MAX(job->scene_bytes, in_whole_sectors(parcel->len));
    }
    return stored;
}

static gbx_stored_scene put_scene(storing *job, guint scene)
{
    const bool *ids = gbx_entries_of_scene(&job->homes, scene);
    gbx_stored_scene stored =
        put_parcels(job, ids, gbx_bank_entry_data(job->bank, GBX_ID_FIRST_SCENE + scene));
    g_autofree GBytes **contents = new_contents(job);
    for (guint id = 0; id < job->homes.entry_count; id++)
        if (ids[id]) contents[id] = kept_of(job, id, false);
    g_autoptr(GBytes) bank = write_bank(job, contents);
    stored.bank = put_bytes(job, bank);
    return stored;
}

static guint32 put_scenes(storing *job)
{
    const GArray *costs = job->bank->scene_costs;
    g_autofree gbx_stored_scene *scenes = g_new0(gbx_stored_scene, costs->len);
    for (guint i = 0; i < costs->len; i++) {
        if (job->plan->on_disc[i]) scenes[i] = put_scene(job, i);
        job->costs[i] =
            (gbx_stored_scene_cost){in_whole_sectors(scenes[i].bank.size) +
                                        g_array_index(costs, gbx_scene_cost, i).ram_bytes,
                                    job->homes.scene_sound_bytes[i]};
        job->scene_bytes = MAX(job->scene_bytes, job->costs[i].ram_bytes);
    }
    return gbx_blob_add(job->index, scenes, costs->len * sizeof *scenes);
}

static GBytes *bytes_of_page(const storing *job, const gbx_cooked_page *page)
{
    if (page->triangles) return g_bytes_ref(page->triangles);
    g_autofree GBytes **contents = new_contents(job);
    for (guint i = 0; i < page->meshes->len; i++) {
        const guint id = g_array_index(page->meshes, guint16, i);
        contents[id] = kept_of(job, id, false);
    }
    return write_bank(job, contents);
}

/* A scene's pages lie in one sweep across it, so those around a camera are a short seek apart. */
static int by_place(gconstpointer first, gconstpointer second, gpointer pages)
{
    const gbx_cooked_page *a = ((GPtrArray *)pages)->pdata[*(const guint *)first],
                          *b = ((GPtrArray *)pages)->pdata[*(const guint *)second];
    const double difference = a->scene != b->scene
                                  ? (double)a->scene - b->scene
                                  : a->middle.z - b->middle.z + (a->middle.x - b->middle.x) / 4;
    return GBX_COMPARE(difference, 0);
}

static guint32 put_pages(storing *job)
{
    GPtrArray *pages = job->bank->pages;
    g_autofree gbx_stored_page *stored = g_new0(gbx_stored_page, pages->len);
    g_autofree guint *order = g_new(guint, pages->len);
    for (guint i = 0; i < pages->len; i++) order[i] = i;
    g_qsort_with_data(order + 1, (gint)pages->len - 1, sizeof *order, by_place, pages);
    for (guint i = 1; i < pages->len; i++) {
        const gbx_cooked_page *page = pages->pdata[order[i]];
        g_autoptr(GBytes) bytes = bytes_of_page(job, page);
        const gbx_extent extent = put_bytes(job, bytes);
        stored[order[i]] = (gbx_stored_page){extent.sector, (uint16_t)gbx_sectors_for(extent.size),
                                             (uint16_t)page->kind};
    }
    return gbx_blob_add(job->index, stored, pages->len * sizeof *stored);
}

static guint32 put_files(storing *job, const GPtrArray *files)
{
    g_autofree gbx_stored_file *stored = g_new(gbx_stored_file, files->len + 1);
    for (guint i = 0; i < files->len; i++) {
        const gbx_game_file *file = files->pdata[i];
        stored[i] = (gbx_stored_file){gbx_blob_add_string(job->index, file->name),
                                      put_bytes(job, file->bytes)};
    }
    return gbx_blob_add(job->index, stored, files->len * sizeof *stored);
}

/* Returns its index. */
static GBytes *fill_store(storing *job)
{
    const gbx_storage_settings *settings = &job->bank->project->storage;
    const GPtrArray *files = job->plan->files;
    gbx_store_index header = {settings->loading_screen, .page_count = job->bank->pages->len,
                              .pool_blocks = job->plan->pool_blocks,
                              .read_ahead = settings->read_ahead};
    job->index = g_byte_array_new();
    gbx_blob_add(job->index, NULL, sizeof header);
    if (job->loads) header.common = put_parcels(job, job->homes.linked, NULL);
    header.scenes_at = put_scenes(job);
    header.pages_at = put_pages(job);
    header.file_count = files ? files->len : 0;
    header.files_at = files ? put_files(job, files) : 0;
    /* An empty file would have no sector to be found at. */
    if (job->store->len == 0) put(job, "", 1);
    return gbx_blob_finish(job->index, &header, sizeof header);
}

gbx_stored_game gbx_store_game(gbx_bank *bank, const gbx_store_plan *plan)
{
    storing job = {bank,
                   plan,
                   gbx_find_homes(bank, plan->on_disc),
                   g_byte_array_new(),
                   .costs = g_new0(gbx_stored_scene_cost, bank->scene_costs->len),
                   .loads = bank->pages->len > 1};
    for (guint i = 0; i < bank->scene_costs->len; i++) job.loads |= plan->on_disc[i];
    job.has_index = job.loads || plan->files;
    g_autoptr(GBytes) index = fill_store(&job);
    g_autoptr(GBytes) store = g_byte_array_free_to_bytes(job.store);

    g_autofree GBytes **contents = new_contents(&job);
    for (guint id = 0; id < bank->entries->len; id++) {
        if (job.homes.linked[id]) contents[id] = kept_of(&job, id, true);
        gbx_bank_at(bank, id)->is_linked = contents[id] != NULL;
        if (!contents[id] && gbx_bank_at(bank, id)->kind == GBX_ENTRY_SCENE)
            contents[id] = scene_with_only_a_name(gbx_bank_entry_data(bank, id));
    }
    if (job.has_index) contents[bank->entries->len] = g_steal_pointer(&index);
    const gbx_stored_game game = {write_bank(&job, contents),
                                  job.has_index ? g_steal_pointer(&store) : NULL,
                                  job.loads,
                                  job.scene_bytes + plan->pool_blocks * GBX_BYTES_PER_BLOCK +
                                      bank->pages->len * GBX_BYTES_PER_PAGE,
                                  job.homes.sound_ram_bytes,
                                  job.costs};
    gbx_homes_clear(&job.homes);
    return game;
}

void gbx_stored_game_clear(gbx_stored_game *game)
{
    g_bytes_unref(game->linked_bank);
    g_bytes_unref(game->store);
    g_free(game->scenes);
    *game = (gbx_stored_game){0};
}
