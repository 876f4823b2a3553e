#include "tools/editor/preview/stage.h"

#include "tools/base/fixed.h"
#include "tools/editor/document/mesh_commands.h"
#include "tools/import/import.h"

static void free_image(gpointer image)
{
    if (image) gbx_model_free(image);
}

gbx_stage *gbx_stage_new(void)
{
    gbx_stage *stage = g_new0(gbx_stage, 1);
    stage->looks = g_hash_table_new(g_str_hash, g_str_equal);
    stage->images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_image);
    return stage;
}

static gboolean drop_if_unused(G_GNUC_UNUSED gpointer key, gpointer value, gpointer data)
{
    gbx_look *look = value;
    const gbx_stage *stage = data;
    if (look->used_in == stage->revision) return FALSE;
    if (look->drawn) stage->forget_drawn(look->drawn, stage->context);
    if (look->model) gbx_model_free(look->model);
    g_array_unref(look->triangles);
    g_free(look->key);
    g_free(look);
    return TRUE;
}

void gbx_stage_forget(gbx_stage *stage)
{
    stage->revision++;
    stage->count = 0;
    g_hash_table_foreach_remove(stage->looks, drop_if_unused, stage);
    g_hash_table_remove_all(stage->images);
}

static int by_material(gconstpointer a, gconstpointer b)
{
    return (int)((const gbx_triangle *)a)->material - (int)((const gbx_triangle *)b)->material;
}

static gbx_look *find_look(gbx_stage *stage, const char *key)
{
    gbx_look *look = g_hash_table_lookup(stage->looks, key);
    if (look) look->used_in = stage->revision;
    return look;
}

static gbx_source_model *share(const gbx_source_model *model)
{
    gbx_source_model *shared = g_new(gbx_source_model, 1);
#define SHARE(type, name) shared->name = g_array_ref(model->name);
    GBX_MODEL_ARRAYS(SHARE)
    return shared;
}

/* It shares the model, and takes the triangles. */
static gbx_look *add_look(gbx_stage *stage, const char *key, gbx_source_model *model,
                          GArray *triangles)
{
    gbx_look *look = g_new(gbx_look, 1);
    *look = (gbx_look){model ? share(model) : NULL, triangles, .key = g_strdup(key),
                       .used_in = stage->revision};
    g_array_sort(triangles, by_material);
    const gbx_bounds bounds = gbx_triangle_bounds(triangles);
    for (int axis = 0; axis < 3; axis++) {
        look->box[0][axis] = (float)bounds.min[axis];
        look->box[1][axis] = (float)bounds.max[axis];
    }
    g_hash_table_insert(stage->looks, look->key, look);
    return look;
}

static GArray *no_triangles(void)
{
    return g_array_new(FALSE, FALSE, sizeof(gbx_triangle));
}

/* A look with no triangles, that holds a model for others to share. */
static gbx_look *add_holder(gbx_stage *stage, const char *key, const gbx_source_model *model)
{
    gbx_look *look = add_look(stage, key, NULL, no_triangles());
    look->model = gbx_model_copy(model);
    return look;
}

static gbx_look *look_of_use(gbx_stage *stage, const gbx_workspace *work, gbx_mesh_uses *uses,
                             const gbx_mesh_use *use)
{
    const gbx_level_mesh *level_mesh = use->reference->level_mesh;
    const char *editable = gbx_editable_mesh_of(&(gbx_item){.node = use->actor});
    g_autofree char *file = editable ? g_canonicalize_filename(editable, work->folder) : NULL;
    GBytes *draft = file ? g_hash_table_lookup(work->drafts, file) : NULL;
    g_autofree char *model_key =
        g_strdup_printf("%s %x", use->model_key, draft ? g_bytes_hash(draft) : 0);
    g_autofree char *key = g_strdup_printf("%s %u", model_key, level_mesh ? level_mesh->index : 0);
    gbx_look *holder = find_look(stage, model_key), *look = find_look(stage, key);
    if (!holder) {
        const gbx_source_model *model = gbx_mesh_use_model(uses, use, work->report);
        if (!model) return NULL;
        holder = add_holder(stage, model_key, model);
    }
    if (look) return look;
    return add_look(stage, key, holder->model,
                    gbx_job_triangles(&(gbx_model_job){holder->model, &use->settings, use->stretch},
                                      level_mesh));
}

static bool fits_materials(const GArray *triangles, const gbx_source_model *model)
{
    for (guint i = 0; i < triangles->len; i++)
        if (g_array_index(triangles, gbx_triangle, i).material >= model->materials->len)
            return false;
    return true;
}

/* A survey lags behind the edits, so its light counts only on the faces that it was made for. */
static gbx_look *lit_look(gbx_stage *stage, const gbx_look *plain, const gbx_lit_mesh *lit)
{
    g_autofree char *key = g_strdup_printf("%s %" G_GINT64_MODIFIER "x", plain->key, lit->hash);
    gbx_look *look = find_look(stage, key);
    if (look || !fits_materials(lit->triangles, plain->model)) return look;
    const gbx_bounds bounds = gbx_triangle_bounds(lit->triangles);
    const double slack = glm_aabb_size((vec3 *)plain->box) / 50;
    for (int axis = 0; axis < 3; axis++)
        if (fabs(bounds.min[axis] - plain->box[0][axis]) > slack ||
            fabs(bounds.max[axis] - plain->box[1][axis]) > slack)
            return NULL;
    return add_look(stage, key, plain->model, g_array_copy(lit->triangles));
}

static void place_mesh(gbx_stage *stage, gbx_prop *prop, gbx_look *look, const gbx_mesh *mesh,
                       const gbx_lit_mesh *lit)
{
    gbx_look *baked =
        lit && mesh->lighting == GBX_LIGHTING_BAKED ? lit_look(stage, look, lit) : NULL;
    prop->look = baked ? baked : look;
    prop->shading = baked                                  ? GBX_SHADE_BAKED
                    : mesh->lighting == GBX_LIGHTING_BAKED ? GBX_SHADE_DIRECT
                    : mesh->lighting == GBX_LIGHTING_UNLIT ? GBX_SHADE_UNLIT
                                                           : GBX_SHADE_REALTIME;
    prop->tint = mesh->color;
    prop->blend = mesh->blend;
    stage->triangle_count += prop->is_active ? prop->look->triangles->len : 0;
}

const gbx_source_model *gbx_stage_image(gbx_stage *stage, const gbx_workspace *work,
                                        const gbx_reference *image)
{
    if (!image) return NULL;
    if (!g_hash_table_contains(stage->images, image->asset)) {
        g_autofree char *file = g_canonicalize_filename(image->asset, work->folder);
        g_autoptr(gbx_report) own = gbx_report_new();
        g_hash_table_insert(stage->images, g_strdup(image->asset), gbx_import(file, own));
        gbx_report_merge(work->report, image->asset, own);
    }
    return g_hash_table_lookup(stage->images, image->asset);
}

gbx_region gbx_region_of_frame(const gbx_model_image *image, gbx_region region, gint32 frame)
{
    if (region.width <= 0 || region.height <= 0)
        return (gbx_region){0, 0, (gint16)image->width, (gint16)image->height};
    const int columns = MAX(((int)image->width - region.x) / region.width, 1);
    region.x = (gint16)(region.x + frame % columns * region.width);
    region.y = (gint16)(region.y + frame / columns * region.height);
    return region;
}

static GArray *sprite_triangles(const gbx_sprite *sprite, const gbx_model_image *image,
                                bool in_pixels)
{
    const gbx_region region = gbx_region_of_frame(image, sprite->region, sprite->frame);
    const float shape = (float)region.width / (float)region.height;
    float width = (float)gbx_from_fixed(sprite->size.x),
          height = (float)gbx_from_fixed(sprite->size.y);
    if (height == 0 && width == 0) height = in_pixels ? (float)region.height : 1;
    if (height == 0) height = width / shape;
    if (width == 0) width = height * shape;
    gbx_model_vertex quad[4];
    for (int i = 0; i < 4; i++) {
        const float x = i == 1 || i == 2, y = i >= 2;
        quad[i] = (gbx_model_vertex){
            {(x - (float)gbx_from_fixed(sprite->pivot.x)) * (sprite->flip_x ? -width : width),
             (y - (float)gbx_from_fixed(sprite->pivot.y)) * (sprite->flip_y ? -height : height)},
            .uv = {(region.x + x * region.width) / (float)image->width,
                   (region.y + (1 - y) * region.height) / (float)image->height},
            .color = {1, 1, 1}};
    }
    const gbx_triangle halves[] = {{{quad[0], quad[1], quad[2]}}, {{quad[0], quad[2], quad[3]}}};
    return g_array_append_vals(no_triangles(), halves, 2);
}

static void place_sprite(gbx_stage *stage, const gbx_workspace *work, gbx_prop *prop,
                         const gbx_component *component)
{
    enum { HALF_ALPHA = 128 };
    const gbx_sprite *sprite = (const gbx_sprite *)component->fields;
    const gbx_reference *named = gbx_component_reference(component, "image");
    const gbx_source_model *image = gbx_stage_image(stage, work, named);
    if (!sprite->enabled || !image) return;
    g_autofree char *key =
        g_strdup_printf("%s %" G_GINT64_MODIFIER "x", named->asset,
                        gbx_bake_hash(stage->root, sprite, component->type->size));
    gbx_look *holder = find_look(stage, named->asset);
    if (!holder) {
        holder = add_holder(stage, named->asset, image);
        const gbx_model_material material = {
            .color = {1, 1, 1}, .alpha_cutoff = HALF_ALPHA, .double_sided = true};
        g_array_append_val(holder->model->materials, material);
    }
    prop->look = find_look(stage, key);
    if (!prop->look)
        prop->look = add_look(stage, key, holder->model,
                              sprite_triangles(sprite, (gbx_model_image *)image->images->data,
                                               stage->root == GBX_ROOT_2D));
    if (stage->root == GBX_ROOT_2D)
        prop->nearer = (float)sprite->layer + (float)(prop - stage->props) / (float)stage->count;
    else
        prop->sprite = sprite;
    prop->tint = sprite->color;
    prop->blend = sprite->blend;
}

static gbx_root root_of(const gbx_scene *scene)
{
    gbx_root root = GBX_ROOT_3D;
    for (guint i = 0; i < scene->actors->len; i++) {
        const gbx_scene_node *actor = scene->actors->pdata[i];
        if (gbx_built_in_component(actor, "Camera")) return GBX_ROOT_3D;
        if (actor->root == GBX_ROOT_2D) root = GBX_ROOT_2D;
    }
    return root;
}

void gbx_stage_update(gbx_stage *stage, const gbx_workspace *work, GHashTable *lit_meshes)
{
    stage->revision++;
    stage->triangle_count = 0;
    stage->count = work->outline.count;
    stage->props = g_renew(gbx_prop, stage->props, stage->count + 1);
    if (!work->scene) return;
    g_auto(gbx_mesh_uses) uses = gbx_find_mesh_uses(work->project, work->scene, work->report);
    stage->root = root_of(work->scene);
    guint next_use = 0;
    GBX_EACH_ITEM (item, &work->outline) {
        gbx_prop *prop = &stage->props[item->index];
        *prop = (gbx_prop){.is_active = gbx_scene_node_is_active(work->scene, item->node),
                           .is_on_stage = item->node->root == stage->root};
        gbx_scene_node_matrix(work->scene, item->node, prop->matrix);
        const gbx_mesh_use *use = next_use < uses.list->len ? uses.list->pdata[next_use] : NULL;
        const gbx_component *sprite = gbx_built_in_component(item->node, "Sprite");
        if (use && use->actor == item->node) {
            next_use++;
            gbx_look *look = use->mesh->enabled ? look_of_use(stage, work, &uses, use) : NULL;
            if (look)
                place_mesh(stage, prop, look, use->mesh,
                           lit_meshes ? g_hash_table_lookup(lit_meshes, item->key) : NULL);
        } else if (sprite && prop->is_on_stage) {
            place_sprite(stage, work, prop, sprite);
        }
    }
    g_hash_table_foreach_remove(stage->looks, drop_if_unused, stage);
}
