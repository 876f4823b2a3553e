/* The bounds and hulls of the models that colliders take their shapes from. */
#include <greybox/collider.h>

#include "tools/cook/blob.h"
#include "tools/cook/collision/collision.h"
#include "tools/cook/collision/hull.h"

typedef struct {
    gbx_model_shape record;
    GBytes *hull;
    bool hull_tried;
    double shortfall;
} shape;

typedef struct {
    gbx_bank *bank;
    gbx_report *report;
    GArray *shapes;
} gathering;

static void clear_shape(gpointer data)
{
    g_bytes_unref(((shape *)data)->hull);
}

static gbx_point measure(const GArray *triangles, gbx_model_shape *record)
{
    gbx_point low, high;
    gbx_bare_mesh_bounds(triangles, &low, &high);
    gbx_point half = gbx_point_times(gbx_point_minus(high, low), 0.5);
    gbx_point center = gbx_point_minus(high, half);
    record->center = gbx_point_to_fixed(center);
    record->half_size = gbx_point_to_fixed(half);
    return center;
}

/* NULL if the model could not be read. */
static const shape *use_model(gathering *job, const gbx_reference *model, bool wants_hull)
{
    guint16 id;
    g_autoptr(GArray) triangles = gbx_bare_mesh_of(job->bank, model, &id, job->report);
    if (triangles->len == 0) return NULL;
    guint place = 0;
    while (place < job->shapes->len && g_array_index(job->shapes, shape, place).record.model != id)
        place++;
    if (place == job->shapes->len)
        g_array_append_vals(job->shapes, &(shape){.record.model = id}, 1);
    shape *used = &g_array_index(job->shapes, shape, place);
    gbx_point center = measure(triangles, &used->record);
    if (wants_hull && !used->hull_tried) {
        used->hull = gbx_cook_hull(triangles, center, &used->shortfall);
        used->hull_tried = true;
    }
    return used;
}

static void tell(gathering *job, const gbx_scene *scene, const gbx_scene_node *actor,
                 gbx_severity severity, const char *message)
{
    gbx_report_add(job->report, severity, "%s: actor \"%s\": %s", scene->path, actor->name,
                   message);
}

static void use_collider(gathering *job, const gbx_scene *scene, const gbx_scene_node *actor,
                         const gbx_collider *collider)
{
    const double noticeable_shortfall = 0.1;
    const gbx_reference *model = gbx_collider_model(actor);
    bool wants_hull = collider->shape == GBX_SHAPE_HULL || collider->shape == GBX_SHAPE_MESH;
    if (wants_hull && !model)
        tell(
            job, scene, actor, GBX_PROBLEM,
            "a hull or mesh Collider takes its shape from a model, and it has none; add a Mesh, or "
            "set Collider.model");
    if (!model || gbx_has_indexed_collider(scene, actor)) return;
    if (collider->shape == GBX_SHAPE_MESH)
        tell(
            job, scene, actor, GBX_WARNING,
            "its mesh Collider acts as a hull, because triangles cannot be a trigger, have mass or "
            "be spawned; set Collider.shape to \"hull\" or \"box\"");
    const shape *used = use_model(job, model, wants_hull);
    if (!used || !wants_hull) return;
    if (!used->hull)
        tell(job, scene, actor, GBX_PROBLEM,
             "its model is flat, so it has no convex hull; set Collider.shape to \"box\"");
    else if (used->shortfall > noticeable_shortfall)
        tell(job, scene, actor, GBX_WARNING,
             "parts of its model stand well outside its hull, which has few vertices; give it a "
             "simpler Collider.model");
}

static void use_scene(gathering *job, const gbx_scene *scene, bool any_model)
{
    for (guint i = 0; i < scene->actors->len; i++) {
        const gbx_scene_node *actor = scene->actors->pdata[i];
        const gbx_collider *collider = gbx_scene_node_built_in(actor, "Collider");
        if (collider) use_collider(job, scene, actor, collider);
    }
    g_autoptr(GPtrArray) models = gbx_scene_references(scene, GBX_KIND_model);
    for (guint i = 0; any_model && i < models->len; i++) use_model(job, models->pdata[i], true);
}

/* Such code can give any model any shape. */
static bool scripts_make_colliders(const gbx_inventory *inventory)
{
    for (guint i = 0; i < inventory->added_types->len; i++)
        if (g_str_equal(((const gbx_component_schema *)inventory->added_types->pdata[i])->symbol,
                        "gbx_collider_type"))
            return true;
    return inventory->reshapes_colliders;
}

guint32 gbx_write_model_shapes(GByteArray *blob, gbx_bank *bank, const gbx_scene *scene,
                               gbx_report *report)
{
    const gbx_inventory *inventory = bank->inventory;
    g_autoptr(GArray) shapes = g_array_new(FALSE, FALSE, sizeof(shape));
    g_array_set_clear_func(shapes, clear_shape);
    gathering job = {bank, report, shapes};
    bool any_model = scripts_make_colliders(inventory);
    use_scene(&job, scene, any_model);
    for (guint i = 0; i < inventory->prefabs->len; i++)
        use_scene(&job, inventory->prefabs->pdata[i], any_model);
    for (guint i = 0; any_model && i < inventory->symbols->len; i++) {
        const gbx_symbol *symbol = inventory->symbols->pdata[i];
        if (symbol->kind == GBX_KIND_model)
            use_model(&job, &(gbx_reference){.asset = symbol->path}, true);
    }

    guint record_at = gbx_blob_add(blob, NULL, shapes->len * sizeof(gbx_model_shape));
    for (guint i = 0; i < shapes->len; i++, record_at += (guint)sizeof(gbx_model_shape)) {
        shape *each = &g_array_index(shapes, shape, i);
        if (each->hull)
            each->record.hull_at = gbx_blob_add(blob, g_bytes_get_data(each->hull, NULL),
                                                g_bytes_get_size(each->hull)) -
                                   record_at;
        memcpy(blob->data + record_at, &each->record, sizeof each->record);
    }
    return shapes->len;
}
