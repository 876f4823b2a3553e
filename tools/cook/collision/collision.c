#include "tools/cook/collision/collision.h"

#include <greybox/collider.h>

#include "tools/bake/bake_file.h"
#include "tools/base/cache.h"
#include "tools/cook/blob.h"
#include "tools/cook/collision/triangle_index.h"

const gbx_reference *gbx_collider_model(const gbx_scene_node *actor)
{
    const gbx_reference *own = gbx_scene_node_model(actor, "Collider");
    return own ? own : gbx_scene_node_model(actor, "Mesh");
}

guint gbx_collider_owner(const gbx_scene *scene, guint actor)
{
    const gbx_scene_node *node = scene->actors->pdata[actor];
    return node->is_piece ? (guint)node->parent : actor;
}

static bool has_mass(const gbx_scene_node *actor)
{
    const gbx_component *body = gbx_built_in_component(actor, "Body");
    gint32 mass = 0;
    if (body)
        memcpy(&mass, body->fields + gbx_component_property(body->type, "mass")->offset,
               sizeof mass);
    return mass > 0;
}

bool gbx_has_indexed_collider(const gbx_scene *scene, const gbx_scene_node *actor)
{
    const gbx_collider *collider = gbx_scene_node_built_in(actor, "Collider");
    return collider && collider->shape == GBX_SHAPE_MESH && !collider->trigger &&
           !scene->is_prefab && !has_mass(actor);
}

GArray *gbx_bare_mesh_of(gbx_bank *bank, const gbx_reference *model, guint16 *id,
                         gbx_report *report)
{
    guint16 mesh = gbx_bank_mesh(bank, model, report);
    if (id) *id = mesh;
    return gbx_bare_mesh_of_model(bank, model->asset, model->level_mesh, mesh);
}

typedef struct {
    gbx_bank *bank;
    const gbx_scene *scene;
    const gbx_scene_pool *pools;
    gbx_report *report;
} cooking;

static bool faces_up(const gbx_bare_triangle *triangle)
{
    const double steepest_cosine = 0.05;
    gbx_point normal;
    gbx_point_normal(&normal, triangle->corners[0], triangle->corners[1], triangle->corners[2]);
    return normal.y > steepest_cosine;
}

static void add_placed(GArray *all, const cooking *job, guint actor, const gbx_reference *model,
                       guint16 flags, bool floors_only)
{
    g_autoptr(GArray) triangles = gbx_bare_mesh_of(job->bank, model, NULL, job->report);
    gbx_bare_mesh_to_world(triangles, job->scene, (gint32)actor);
    gbx_bare_mesh_merge_flats(triangles);
    for (guint i = 0; i < triangles->len; i++) {
        gbx_bare_triangle *triangle = &g_array_index(triangles, gbx_bare_triangle, i);
        triangle->owner = (guint16)gbx_collider_owner(job->scene, actor);
        triangle->flags = flags;
        if (!floors_only || faces_up(triangle)) g_array_append_vals(all, triangle, 1);
    }
}

static guint64 hash_triangles(const GArray *triangles, bool paged)
{
    guint64 hash = paged;
    for (guint i = 0; i < triangles->len; i++) {
        const gbx_bare_triangle *triangle = &g_array_index(triangles, gbx_bare_triangle, i);
        hash = GBX_BAKE_HASH(hash + triangle->owner + ((guint64)triangle->flags << 16),
                             triangle->corners);
    }
    return hash;
}

/* A large level's takes longer than all the rest of a build, so the last one is kept. */
static GVariant *find_or_make_index(const GArray *triangles, const cooking *job, const char *what,
                                    GError **error)
{
    const bool paged = job->scene->storage.streamed;
    const guint64 hash = hash_triangles(triangles, paged);
    g_autofree char *cache = gbx_project_cache_folder(job->bank->project),
                    *key = g_strjoin(" ", "index", job->scene->path, what, NULL);
    g_autoptr(GVariant) kept = gbx_cache_find(cache, key, "(t" GBX_MADE_INDEX_TYPE ")");
    guint64 kept_hash = ~hash;
    if (kept) g_variant_get_child(kept, 0, "t", &kept_hash);
    if (kept_hash == hash) return g_variant_get_child_value(kept, 1);
    GVariant *made = gbx_make_triangle_index(triangles, paged, error);
    if (made)
        gbx_cache_store(cache, key, (const char *[]){NULL},
                        g_variant_new("(t@" GBX_MADE_INDEX_TYPE ")", hash, made));
    return made;
}

static void write_index(GByteArray *blob, guint index_at, const GArray *triangles,
                        const cooking *job, const char *what)
{
    if (triangles->len == 0) return;
    g_autoptr(GError) error = NULL;
    g_autoptr(GVariant) made = find_or_make_index(triangles, job, what, &error);
    if (made)
        gbx_place_triangle_index(blob, index_at, made, &(gbx_index_pager){job->bank, job->scene});
    else
        gbx_report_add(job->report, GBX_PROBLEM, "%s: %s %s", job->scene->path, what,
                       error->message);
}

static void write_indexes(GByteArray *blob, const cooking *job, bool has_shadows)
{
    g_autoptr(GArray) solids = g_array_new(FALSE, FALSE, sizeof(gbx_bare_triangle));
    g_autoptr(GArray) floors = g_array_new(FALSE, FALSE, sizeof(gbx_bare_triangle));
    for (guint i = 0; i < job->scene->actors->len; i++) {
        const gbx_scene_node *actor = job->scene->actors->pdata[i];
        const gbx_reference *drawn = gbx_scene_node_model(actor, "Mesh");
        const gbx_scene_node *owner = job->scene->actors->pdata[gbx_collider_owner(job->scene, i)];
        const gbx_reference *solid =
            gbx_has_indexed_collider(job->scene, owner) ? gbx_collider_model(actor) : NULL;
        if (solid)
            add_placed(solids, job, i, solid, solid == drawn ? GBX_TRIANGLE_DRAWN : 0, false);
        if (has_shadows && drawn && drawn != solid && (actor->is_static || solid))
            add_placed(floors, job, i, drawn, GBX_TRIANGLE_DRAWN, true);
    }
    write_index(blob, offsetof(gbx_collision_header, solids), solids, job, "its mesh colliders");
    write_index(blob, offsetof(gbx_collision_header, floors), floors, job,
                "the static meshes that its shadows fall on");
}

static guint32 write_indexed_actors(GByteArray *blob, const gbx_scene *scene)
{
    guint32 at = gbx_blob_add(blob, NULL, scene->actors->len / 8 + 1);
    for (guint i = 0; i < scene->actors->len; i++)
        if (gbx_has_indexed_collider(scene, scene->actors->pdata[i]))
            blob->data[at + i / 8] |= (guint8)(1 << i % 8);
    return at;
}

static guint bytes_while_running(const cooking *job, guint actor_capacity)
{
    static const struct {
        const char *name;
        gint32 bytes;
    } costs[] = {{"Collider", GBX_BYTES_PER_COLLIDER},
                 {"Character", GBX_BYTES_PER_CHARACTER},
                 {"Body", GBX_BYTES_PER_BODY},
                 {"Joint", GBX_BYTES_PER_JOINT}};
    guint bytes = GBX_BYTES_FOR_COLLISION + actor_capacity * (guint)sizeof(guint32);
    for (guint i = 0; i < G_N_ELEMENTS(costs); i++)
        bytes += (guint)(MAX(gbx_pool_capacity(job->bank, job->pools, costs[i].name), 0) *
                         costs[i].bytes);
    return bytes;
}

guint32 gbx_cook_collision(GByteArray *scene_blob, gbx_bank *bank, const gbx_scene *scene,
                           const gbx_scene_pool *pools, guint *ram_bytes, gbx_report *report)
{
    const cooking job = {bank, scene, pools, report};
    bool has_shadows = gbx_pool_capacity(bank, pools, "BlobShadow") > 0 ||
                       gbx_pool_capacity(bank, pools, "BodyShadows") > 0,
         collides = gbx_pool_capacity(bank, pools, "Collider") >= 0;
    if (!has_shadows && !collides) return 0;

    g_autoptr(GByteArray) blob = g_byte_array_new();
    gbx_blob_add(blob, NULL, sizeof(gbx_collision_header));
    write_indexes(blob, &job, has_shadows);
    guint32 indexed_at = write_indexed_actors(blob, scene), shapes_at = blob->len;
    guint32 shape_count = collides ? gbx_write_model_shapes(blob, bank, scene, report) : 0;
    gbx_collision_header *header = (void *)blob->data;
    header->shape_count = shape_count;
    header->shapes_at = shapes_at;
    header->indexed_at = indexed_at;
    header->most_colliders = (guint32)(MAX(gbx_pool_capacity(bank, pools, "Collider"), 0) +
                                       MAX(gbx_pool_capacity(bank, pools, "Character"), 0));
    header->physics = scene->physics;
    if (collides)
        *ram_bytes += bytes_while_running(&job, scene->actors->len + (guint)scene->spawn_allowance);
    return gbx_blob_add(scene_blob, blob->data, blob->len);
}
