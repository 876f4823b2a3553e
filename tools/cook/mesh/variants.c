/* The meshes that are cooked for one actor: those that are baked, subdivided or restyled. */
#include "tools/base/cache.h"
#include "tools/cook/animation/clip_choice.h"
#include "tools/cook/light/scene_bake.h"
#include "tools/cook/light/static_mesh.h"
#include "tools/cook/mesh/model_assets.h"

/* A hash of the scene's side of the inputs; the meshes; the probes; and what there was to say. */
#define BAKED_SCENE_TYPE "(ta" GBX_COOKED_MODEL_TYPE "aya(us))"

static void add_variant(gbx_bank *bank, const gbx_mesh_use *use, GVariant *cooked,
                        gbx_report *report)
{
    g_autofree char *label = gbx_mesh_use_label(use);
    g_autoptr(gbx_cooked_model) model =
        cooked ? gbx_cooked_model_from_variant(cooked, report) : NULL;
    g_hash_table_insert(bank->variant_ids, (gpointer)use->reference,
                        GUINT_TO_POINTER(model ? gbx_bank_add_model(bank, label, model) : 0));
}

static GVariant *cook_unbaked(const gbx_bank *bank, gbx_mesh_uses *uses, const gbx_mesh_use *use,
                              gbx_report *report)
{
    const gbx_reference *model = use->reference;
    g_autoptr(gbx_clip_choice) clips =
        model->level_mesh ? gbx_choose_level_clips(bank, model->level_mesh->level, report)
                          : gbx_choose_model_clips(bank, model->asset, report);
    g_autofree char *cache = gbx_project_cache_folder(uses->project),
                    *clip_key = gbx_clip_choice_key(clips),
                    *key = g_strjoin(" ", "variant", use->key, clip_key, NULL);
    GVariant *cached = gbx_cache_find(cache, key, GBX_COOKED_MODEL_TYPE);
    if (cached) return cached;
    g_autoptr(gbx_report) own = gbx_report_new();
    g_autoptr(gbx_cooked_model) cooked = gbx_cook_mesh_use(uses, use, clips, own);
    if (!cooked || own->problem_count) {
        gbx_report_merge(report, NULL, own);
        return NULL;
    }
    cached = g_variant_ref_sink(gbx_cooked_model_to_variant(cooked, own));
    g_auto(GStrv) sources = gbx_model_sources(gbx_mesh_use_model(uses, use, report));
    gbx_cache_store(cache, key, (const char *const *)sources, cached);
    return cached;
}

/* Unlike a record's inputs, this is found without reading any model, and follows their order. */
static guint64 hash_scene(const gbx_mesh_uses *uses, double probe_spacing)
{
    const gbx_scene *scene = uses->scene;
    gbx_illumination world = gbx_illumination_of(scene);
    guint64 hash = GBX_BAKE_HASH(GBX_BAKE_HASH(0, world.ambience), probe_spacing);
    hash = GBX_BAKE_HASH(hash, scene->lighting.adaptive_triangles);
    for (guint i = 0; i < world.lights->len; i++) {
        const gbx_scene_light *light = &g_array_index(world.lights, gbx_scene_light, i);
        hash = GBX_BAKE_HASH(hash + 2 * (guint64)light->number + light->is_mixed, light->light);
    }
    gbx_illumination_clear(&world);
    for (guint i = 0; i < uses->list->len; i++) {
        const gbx_mesh_use *use = uses->list->pdata[i];
        const gbx_mesh *mesh = use->mesh;
        if (!gbx_mesh_use_is_in_bake(scene, use)) continue;
        float matrix[4][4];
        gbx_scene_node_matrix(scene, use->actor, matrix);
        g_autofree char *text = g_strdup_printf(
            "%s %s %d %d %d %d %d", use->key, use->actor->id ? use->actor->id : use->actor->path,
            gbx_mesh_use_is_baked(use), gbx_mesh_use_casts(scene, use), mesh->color.r,
            mesh->color.g, mesh->color.b);
        hash = gbx_bake_hash(GBX_BAKE_HASH(hash, matrix), text, strlen(text));
    }
    return hash;
}

static guint count_missing(gbx_bake_records *wanted, gbx_bake_records *saved)
{
    g_autoptr(GList) records = g_hash_table_get_keys(wanted);
    guint missing = 0;
    for (const GList *each = records; each; each = each->next)
        missing += !g_hash_table_contains(saved, each->data);
    return missing;
}

static gbx_scene_bake *bake_what_is_stale(gbx_mesh_uses *uses, double probe_spacing,
                                          const char *saved_path, gbx_report *report)
{
    g_autofree char *shown = gbx_saved_bake_path(uses->scene),
                    *cached_path = gbx_cached_bake_path(uses->project, uses->scene);
    g_autoptr(gbx_bake_records) saved = gbx_bake_records_new(), known = gbx_bake_records_new();
    gbx_bake_file_state state = gbx_bake_file_read(saved_path, saved);
    gbx_bake_file_read(saved_path, known);
    gbx_bake_file_read(cached_path, known);
    gbx_scene_bake *bake = gbx_bake_scene(uses, probe_spacing, known, (gbx_progress){0}, report);
    if (!bake) return NULL;
    gbx_bake_file_write(cached_path, bake->records, NULL);

    if (state == GBX_BAKE_DAMAGED || state == GBX_BAKE_NEWER)
        gbx_report_add(report, GBX_WARNING, "%s: %s, so the light was baked without it; %s", shown,
                       state == GBX_BAKE_NEWER ? "a newer Greybox wrote it" : "it is damaged",
                       state == GBX_BAKE_NEWER ? "update Greybox"
                                               : "save it again with: greybox bake");
    else if (state == GBX_BAKE_READ && count_missing(bake->records, saved))
        gbx_report_add(report, GBX_NOTE,
                       "%s: it is out of date, so this build baked its own; save that with: "
                       "greybox bake",
                       shown);
    return bake;
}

/* Of BAKED_SCENE_TYPE; NULL after reporting why not. */
static GVariant *cook_baked(gbx_mesh_uses *uses, double probe_spacing, gbx_report *report)
{
    g_autofree char *cache = gbx_project_cache_folder(uses->project),
                    *key = g_strconcat("baked ", uses->scene->path, NULL),
                    *relative = gbx_saved_bake_path(uses->scene),
                    *saved_path = g_canonicalize_filename(relative, uses->project->folder);
    guint64 hash = hash_scene(uses, probe_spacing), cached_hash = 0;
    g_autoptr(GVariant) cached = gbx_cache_find(cache, key, BAKED_SCENE_TYPE);
    if (cached) g_variant_get_child(cached, 0, "t", &cached_hash);
    if (cached && cached_hash == hash) return g_steal_pointer(&cached);

    g_autoptr(gbx_report) own = gbx_report_new(), none = gbx_report_new();
    g_autoptr(gbx_scene_bake) bake = bake_what_is_stale(uses, probe_spacing, saved_path, own);
    if (!bake || own->problem_count) {
        gbx_report_merge(report, NULL, own);
        return NULL;
    }
    gbx_settle_floors(bake->meshes);
    GVariantBuilder meshes;
    g_variant_builder_init(&meshes, G_VARIANT_TYPE("a" GBX_COOKED_MODEL_TYPE));
    for (guint i = 0; i < uses->list->len; i++) {
        gbx_surface *surface = g_hash_table_lookup(bake->surfaces, uses->list->pdata[i]);
        if (!surface) continue;
        g_autoptr(gbx_cooked_model) cooked =
            gbx_finish_mesh_use(uses, uses->list->pdata[i], surface, own);
        g_variant_builder_add_value(&meshes, gbx_cooked_model_to_variant(cooked, none));
    }
    g_autoptr(GBytes) probes = bake->probes ? g_bytes_ref(bake->probes) : g_bytes_new(NULL, 0);
    GVariant *result =
        g_variant_ref_sink(g_variant_new("(ta" GBX_COOKED_MODEL_TYPE "@ay@a(us))", hash, &meshes,
                                         gbx_bytes_to_variant(probes), gbx_report_to_variant(own)));
    g_auto(GStrv) models = gbx_mesh_uses_sources(uses);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)models);
    g_strv_builder_add(builder, saved_path);
    g_auto(GStrv) sources = g_strv_builder_end(builder);
    gbx_cache_store(cache, key, (const char *const *)sources, result);
    return result;
}

static GBytes *add_baked(gbx_bank *bank, gbx_mesh_uses *uses, double probe_spacing,
                         gbx_report *report)
{
    g_autoptr(GVariant) baked = cook_baked(uses, probe_spacing, report), meshes = NULL,
                        probes = NULL, diagnostics = NULL;
    if (baked) {
        g_variant_get(baked, "(t@*@ay@*)", NULL, &meshes, &probes, &diagnostics);
        gbx_report_add_variant(report, diagnostics);
    }
    for (guint i = 0, next = 0; i < uses->list->len; i++) {
        if (!gbx_mesh_use_is_baked(uses->list->pdata[i])) continue;
        g_autoptr(GVariant) cooked = baked ? g_variant_get_child_value(meshes, next++) : NULL;
        add_variant(bank, uses->list->pdata[i], cooked, report);
    }
    return probes && g_variant_get_size(probes) ? g_variant_get_data_as_bytes(probes) : NULL;
}

GBytes *gbx_cook_variants(gbx_bank *bank, const gbx_scene *scene, gbx_report *report)
{
    g_auto(gbx_mesh_uses) uses = gbx_find_mesh_uses(bank->project, scene, report);
    double probe_spacing =
        scene->is_prefab ? 0 : gbx_probe_spacing(scene, bank->inventory->prefabs);
    bool bakes = probe_spacing > 0;
    for (guint i = 0; i < uses.list->len; i++) {
        const gbx_mesh_use *use = uses.list->pdata[i];
        /* What is spawned has no place to be baked in. */
        if (gbx_mesh_use_is_baked(use) && !scene->is_prefab) {
            bakes = true;
        } else if (!gbx_mesh_use_is_plain(use)) {
            g_autoptr(GVariant) cooked = cook_unbaked(bank, &uses, use, report);
            add_variant(bank, use, cooked, report);
        }
    }
    return bakes ? add_baked(bank, &uses, probe_spacing, report) : NULL;
}
