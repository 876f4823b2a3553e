#include "tools/cook/light/scene_bake.h"

#include "formats/bake.h"
#include "formats/mesh.h"
#include "formats/probes.h"
#include "tools/base/containers.h"
#include "tools/cook/light/static_mesh.h"
#include "tools/cook/surface/splits.h"

typedef struct {
    gbx_scene_bake *bake;
    gbx_illumination world;
    GPtrArray *receivers, *stale; /* gbx_static_mesh */
    gbx_bake_records *known;
    gbx_bake_records *last; /* if nothing is to be traced; otherwise NULL */
} baking;

void gbx_scene_bake_free(gbx_scene_bake *bake)
{
    g_hash_table_unref(bake->surfaces);
    g_hash_table_unref(bake->records);
    g_ptr_array_unref(bake->meshes);
    g_bytes_unref(bake->probes);
    g_free(bake);
}

bool gbx_mesh_use_is_in_bake(const gbx_scene *scene, const gbx_mesh_use *use)
{
    return gbx_mesh_use_is_baked(use) || gbx_mesh_use_casts(scene, use);
}

static bool asks_for_probes(const gbx_scene *scene)
{
    for (guint i = 0; i < scene->actors->len; i++) {
        const gbx_mesh *mesh = gbx_scene_node_built_in(scene->actors->pdata[i], "Mesh");
        if (mesh && mesh->probes) return true;
    }
    return false;
}

double gbx_probe_spacing(const gbx_scene *scene, const GPtrArray *prefabs)
{
    if (scene->lighting.probe_spacing > 0) return scene->lighting.probe_spacing;
    bool asked = asks_for_probes(scene);
    for (guint i = 0; i < prefabs->len && !asked; i++) asked = asks_for_probes(prefabs->pdata[i]);
    return asked ? 1 : 0;
}

char *gbx_saved_bake_path(const gbx_scene *scene)
{
    const char *dot = strrchr(scene->path, '.');
    int length = (int)(dot && !strchr(dot, '/') ? (gsize)(dot - scene->path) : strlen(scene->path));
    return g_strdup_printf("%.*s.bake", length, scene->path);
}

char *gbx_cached_bake_path(const gbx_project *project, const gbx_scene *scene)
{
    g_autofree char *folder = gbx_project_cache_folder(project),
                    *name = g_strdup_printf("%08x.bake", g_str_hash(scene->path));
    return g_build_filename(folder, name, NULL);
}

static bool gather_meshes(gbx_mesh_uses *uses, GPtrArray *meshes, gbx_progress progress,
                          gbx_report *report)
{
    bool whole = true;
    for (guint i = 0; i < uses->list->len; i++) {
        const gbx_mesh_use *use = uses->list->pdata[i];
        if (!gbx_mesh_use_is_in_bake(uses->scene, use)) continue;
        const gbx_shape *shape = gbx_mesh_use_shape(uses, use, report);
        if (shape)
            g_ptr_array_add(meshes,
                            gbx_static_mesh_new(uses->scene, use,
                                                gbx_mesh_use_model(uses, use, report), shape));
        whole = whole && shape;
        if (!gbx_progress_tell(progress, (i + 1.0) / uses->list->len)) return false;
    }
    return whole;
}

static int by_inputs(gconstpointer a, gconstpointer b)
{
    return GBX_COMPARE((*(gbx_static_mesh *const *)a)->record.inputs,
                       (*(gbx_static_mesh *const *)b)->record.inputs);
}

/* Receivers that share a budget depend on each other. They are put in an order of their own, so
 * that the scene's does not decide who gets its last triangles. */
static void find_receivers(baking *job, guint budget)
{
    const GPtrArray *meshes = job->bake->meshes;
    guint64 together = budget;
    for (guint i = 0; i < meshes->len; i++) {
        gbx_static_mesh *mesh = meshes->pdata[i];
        if (!mesh->receives) continue;
        mesh->record.inputs = gbx_receiver_inputs(mesh, meshes, &job->world);
        together += mesh->record.inputs;
        g_ptr_array_add(job->receivers, mesh);
    }
    g_ptr_array_sort(job->receivers, by_inputs);
    for (guint i = 0; i < job->receivers->len && budget; i++) {
        gbx_static_mesh *mesh = job->receivers->pdata[i];
        mesh->record.inputs = GBX_BAKE_HASH(mesh->record.inputs, together);
    }
}

static void split(gbx_static_mesh *receiver)
{
    if (!receiver->record.splits) receiver->record.splits = g_bytes_new(NULL, 0);
    g_clear_pointer(&receiver->surface, gbx_surface_free);
    receiver->surface = gbx_surface_copy(receiver->shape->surface);
    gbx_surface_apply_splits(receiver->surface, receiver->record.splits, receiver->use->stretch);
}

/* False if the record's light is not for these faces. */
static bool spread_light(gbx_static_mesh *receiver)
{
    gsize left;
    const guint8 *next = g_bytes_get_data(receiver->record.light, &left);
    for (guint i = 0; i < receiver->surface->faces->len; i++) {
        gbx_face *face = &g_array_index(receiver->surface->faces, gbx_face, i);
        if (left < (gsize)3 * face->count) return false;
        for (guint j = 0; j < 3 * face->count; j++, left--)
            face->corners[j / 3].light[j % 3] = glm_pow2((float)*next++ / GBX_BAKE_LIGHT_ONE);
    }
    return left == 0;
}

static bool recall(gbx_static_mesh *receiver, const gbx_bake_record *known)
{
    gbx_bake_record *record = &receiver->record;
    if (!known) return false;
    record->splits = g_bytes_ref(known->splits);
    record->light = g_bytes_ref(known->light);
    split(receiver);
    return spread_light(receiver);
}

static void find_stale(baking *job, guint budget)
{
    for (guint i = 0; i < job->receivers->len; i++) {
        gbx_static_mesh *receiver = job->receivers->pdata[i];
        const gbx_bake_record *record = &receiver->record;
        if (!recall(receiver, gbx_bake_records_find(job->known, record->identity, record->inputs)))
            g_ptr_array_add(job->stale, receiver);
    }
    if (budget && job->stale->len) {
        g_ptr_array_set_size(job->stale, 0);
        g_ptr_array_extend(job->stale, job->receivers, NULL, NULL);
    }
    for (guint i = 0; i < job->stale->len; i++) {
        gbx_bake_record *record = &((gbx_static_mesh *)job->stale->pdata[i])->record;
        g_clear_pointer(&record->splits, g_bytes_unref);
        g_clear_pointer(&record->light, g_bytes_unref);
    }
}

static void recall_last(baking *job)
{
    g_autoptr(GHashTable) by_identity = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GList) records = g_hash_table_get_values(job->last);
    for (const GList *each = records; each; each = each->next)
        g_hash_table_insert(by_identity, ((gbx_bake_record *)each->data)->identity, each->data);
    for (guint i = 0; i < job->stale->len; i++) {
        gbx_static_mesh *receiver = job->stale->pdata[i];
        const gbx_bake_record *last = g_hash_table_lookup(by_identity, receiver->record.identity);
        if (last && last->shape == receiver->record.shape && recall(receiver, last))
            receiver->record.inputs = last->inputs;
        else
            g_clear_pointer(&receiver->surface, gbx_surface_free);
    }
}

static bool start_tracer(baking *job, const gbx_scene *scene, gbx_report *report)
{
    g_autoptr(GArray) triangles = g_array_new(FALSE, FALSE, sizeof(gbx_caster_triangle));
    for (guint i = 0; i < job->bake->meshes->len; i++) {
        const gbx_static_mesh *mesh = job->bake->meshes->pdata[i];
        if (mesh->casts) gbx_add_caster_triangles(triangles, mesh);
    }
    g_autoptr(GError) error = NULL;
    job->world.tracer = gbx_tracer_new(triangles, &error);
    return job->world.tracer || gbx_report_error(report, scene->path, error);
}

static GBytes *encode_light(const gbx_patch *patch, guint count)
{
    GByteArray *bytes = g_byte_array_sized_new(12 * count);
    for (const gbx_patch *end = patch + count; patch != end; patch++) {
        guint8 rgb[12];
        for (guint i = 0; i < 3 * patch->count; i++)
            rgb[i] =
                (guint8)MIN(sqrtf(patch->light[i / 3][i % 3]) * GBX_BAKE_LIGHT_ONE + 0.5F, 255);
        g_byte_array_append(bytes, rgb, 3 * patch->count);
    }
    return g_byte_array_free_to_bytes(bytes);
}

static bool light_stale(baking *job, gbx_progress progress)
{
    g_autoptr(GArray) patches = g_array_new(FALSE, FALSE, sizeof(gbx_patch));
    for (guint i = 0; i < job->stale->len; i++) {
        gbx_static_mesh *receiver = job->stale->pdata[i];
        split(receiver);
        for (guint j = 0; j < receiver->surface->faces->len; j++) {
            gbx_patch patch = gbx_patch_of(receiver, receiver->surface,
                                           &g_array_index(receiver->surface->faces, gbx_face, j));
            g_array_append_val(patches, patch);
        }
    }
    if (!gbx_light_patches(&job->world, patches, progress)) return false;
    for (guint i = 0, first = 0; i < job->stale->len; i++) {
        gbx_static_mesh *receiver = job->stale->pdata[i];
        guint count = receiver->surface->faces->len;
        receiver->record.light = encode_light(&g_array_index(patches, gbx_patch, first), count);
        spread_light(receiver);
        first += count;
    }
    return true;
}

static guint count_probes(GBytes *bytes)
{
    gbx_probe_grid grid;
    gsize size = g_bytes_get_size(bytes);
    if (size < sizeof grid) return 0;
    memcpy(&grid, g_bytes_get_data(bytes, NULL), sizeof grid);
    guint count = grid.counts[0] * grid.counts[1] * grid.counts[2];
    return size == sizeof grid + count * sizeof(gbx_light_probe) ? count : 0;
}

static GBytes *bake_probes(const baking *job, double spacing, gbx_progress progress)
{
    vec3 box[2];
    glm_aabb_invalidate(box);
    for (guint i = 0; i < job->bake->meshes->len; i++)
        glm_aabb_merge(box, ((gbx_static_mesh *)job->bake->meshes->pdata[i])->box, box);
    return gbx_bake_probes(&job->world, box, spacing, progress);
}

/* Code may change the colour later, which a part of zero would leave nothing to scale from. */
static guint32 tint_to_bake(gbx_color color)
{
    return (guint32)(MAX(color.r, GBX_DARKEST_BAKED_TINT) |
                     MAX(color.g, GBX_DARKEST_BAKED_TINT) << 8 |
                     MAX(color.b, GBX_DARKEST_BAKED_TINT) << 16);
}

static void sum_up(baking *job)
{
    gbx_scene_bake *bake = job->bake;
    bake->counts.meshes = job->receivers->len;
    bake->counts.meshes_baked = job->stale->len;
    bake->counts.lights = job->world.lights->len;
    bake->counts.probes = bake->probes ? count_probes(bake->probes) : 0;
    for (guint i = 0; i < job->receivers->len; i++) {
        gbx_static_mesh *receiver = job->receivers->pdata[i];
        if (!receiver->surface) continue;
        guint triangles = gbx_surface_triangles(receiver->surface);
        bake->counts.triangles += triangles;
        bake->counts.triangles_added +=
            triangles - MIN(triangles, gbx_surface_triangles(receiver->shape->surface));
        receiver->surface->baked_tint = tint_to_bake(receiver->use->mesh->color);
        g_hash_table_insert(bake->surfaces, (gpointer)receiver->use, receiver->surface);
        gbx_bake_records_add(bake->records, &receiver->record);
    }
}

static bool bake(baking *job, const gbx_scene *scene, double probe_spacing, gbx_progress progress,
                 gbx_report *report)
{
    gbx_scene_bake *result = job->bake;
    const guint budget = (guint)scene->lighting.adaptive_triangles;
    find_receivers(job, budget);
    find_stale(job, budget);

    g_autoptr(GBytes) nothing = g_bytes_new(NULL, 0);
    gbx_bake_record probes = {"", .splits = nothing,
                              .inputs =
                                  gbx_probe_inputs(result->meshes, &job->world, probe_spacing)};
    const gbx_bake_record *known = gbx_bake_records_find(job->known, "", probes.inputs);
    bool wants_probes = probe_spacing > 0 && result->meshes->len;
    if (wants_probes && known && count_probes(known->light))
        result->probes = g_bytes_ref(known->light);
    result->counts.probes_baked = wants_probes && !result->probes;
    if (job->last) {
        recall_last(job);
        if (result->probes) gbx_bake_records_add(result->records, known);
        sum_up(job);
        return true;
    }

    const double splits_done = budget ? 0.7 : 0, corners_done = wants_probes ? 0.9 : 1;
    if ((job->stale->len || result->counts.probes_baked) && !start_tracer(job, scene, report))
        return false;
    if (budget && job->stale->len &&
        !gbx_choose_splits(job->stale, &job->world, budget,
                           gbx_progress_part(progress, 0, splits_done)))
        return false;
    if (!light_stale(job, gbx_progress_part(progress, splits_done, corners_done))) return false;
    if (result->counts.probes_baked) {
        result->probes =
            bake_probes(job, probe_spacing, gbx_progress_part(progress, corners_done, 1));
        if (!result->probes) return false;
    }
    probes.light = result->probes;
    if (probes.light) gbx_bake_records_add(result->records, &probes);
    sum_up(job);
    return gbx_progress_tell(progress, 1);
}

static gbx_scene_bake *bake_or_recall(gbx_mesh_uses *uses, double probe_spacing,
                                      gbx_bake_records *known, gbx_bake_records *last,
                                      gbx_progress progress, gbx_report *report)
{
    const double shaped = 0.25;
    g_autoptr(gbx_scene_bake) result = g_new0(gbx_scene_bake, 1);
    result->meshes = g_ptr_array_new_with_free_func(gbx_static_mesh_free);
    result->surfaces = g_hash_table_new(NULL, NULL);
    result->records = gbx_bake_records_new();
    bool receives = probe_spacing > 0;
    for (guint i = 0; i < uses->list->len; i++)
        receives = receives || gbx_mesh_use_is_baked(uses->list->pdata[i]);
    if (receives &&
        !gather_meshes(uses, result->meshes, gbx_progress_part(progress, 0, shaped), report))
        return NULL;

    g_autoptr(GPtrArray) receivers = g_ptr_array_new(), stale = g_ptr_array_new();
    baking job = {result, gbx_illumination_of(uses->scene), receivers, stale, known, last};
    bool done =
        bake(&job, uses->scene, probe_spacing, gbx_progress_part(progress, shaped, 1), report);
    gbx_illumination_clear(&job.world);
    return done ? g_steal_pointer(&result) : NULL;
}

gbx_scene_bake *gbx_bake_scene(gbx_mesh_uses *uses, double probe_spacing, gbx_bake_records *known,
                               gbx_progress progress, gbx_report *report)
{
    return bake_or_recall(uses, probe_spacing, known, NULL, progress, report);
}

gbx_scene_bake *gbx_recall_bake(gbx_mesh_uses *uses, double probe_spacing, gbx_bake_records *known,
                                gbx_bake_records *last, gbx_report *report)
{
    return bake_or_recall(uses, probe_spacing, known, last, (gbx_progress){0}, report);
}
