#include "tools/cook/store/pages.h"

#include <math.h>

#include "formats/mesh.h"
#include "tools/base/containers.h"
#include "tools/cook/collision/collision.h"

/* A seek takes as long as reading some 20 KiB, so smaller pages would come no sooner. */
enum { USUAL_PAGE_BYTES = 4 * GBX_BLOCK_BYTES, USUAL_PAGE_METRES = 32 };

static void free_page(gpointer data)
{
    gbx_cooked_page *page = data;
    g_bytes_unref(page->triangles);
    if (page->meshes) g_array_unref(page->meshes);
    g_free(page);
}

static guint add_page(gbx_bank *bank, gbx_cooked_page page)
{
    g_ptr_array_add(bank->pages, g_memdup2(&page, sizeof page));
    return bank->pages->len - 1;
}

void gbx_bank_start_pages(gbx_bank *bank)
{
    bank->pages = g_ptr_array_new_with_free_func(free_page);
    bank->page_uses = g_array_new(FALSE, FALSE, sizeof(gbx_page_use));
    add_page(bank, (gbx_cooked_page){0});
}

void gbx_bank_free_pages(gbx_bank *bank)
{
    g_ptr_array_unref(bank->pages);
    g_array_unref(bank->page_uses);
}

guint gbx_bank_add_triangle_page(gbx_bank *bank, const gbx_scene *scene, GBytes *bytes,
                                 gbx_world_box bounds)
{
    gbx_page_use use = {1, (guint)gbx_inventory_find(bank->inventory->scenes, scene->path), bounds};
    for (; use.page < bank->pages->len; use.page++) {
        GBytes *known = ((gbx_cooked_page *)bank->pages->pdata[use.page])->triangles;
        if (known && g_bytes_equal(known, bytes)) break;
    }
    if (use.page == bank->pages->len)
        add_page(bank, (gbx_cooked_page){GBX_PAGE_OF_TRIANGLES, g_bytes_ref(bytes), NULL, 1,
                                         use.scene, gbx_box_middle(bounds)});
    g_array_append_val(bank->page_uses, use);
    return use.page;
}

bool gbx_world_box_of(gbx_bank *bank, const gbx_scene *scene, guint actor, gbx_world_box *bounds,
                      gbx_report *report)
{
    const gbx_reference *model = gbx_scene_node_model(scene->actors->pdata[actor], "Mesh");
    g_autoptr(GArray) triangles = model ? gbx_bare_mesh_of(bank, model, NULL, report) : NULL;
    if (!triangles || triangles->len == 0) return false;
    gbx_bare_mesh_to_world(triangles, scene, (gint32)actor);
    gbx_bare_mesh_bounds(triangles, &bounds->low, &bounds->high);
    const double spare = 0.1 + gbx_point_length(gbx_point_minus(bounds->high, bounds->low)) / 100;
    *bounds = gbx_box_grown(*bounds, spare);
    return true;
}

typedef enum { UNSEEN, ONLY_A_SHAPE, SCENERY, NEEDED_AT_ANY_TIME } mesh_role;

typedef struct {
    guint16 id, actor;
    gbx_world_box bounds;
} showing;

typedef struct {
    gbx_bank *bank;
    gbx_report *report;
    guint8 *roles; /* by entry number */
    guint scene;
} paging;

static void raise_role(paging *job, guint id, mesh_role role)
{
    if (gbx_bank_at(job->bank, id)->kind != GBX_ENTRY_MESH) return;
    const gbx_mesh_header *mesh = gbx_bank_entry_data(job->bank, id);
    if (mesh->skeleton_at || mesh->edges_at) role = NEEDED_AT_ANY_TIME;
    job->roles[id] = (guint8)MAX(job->roles[id], role);
}

static void find_roles(paging *job, const gbx_scene *scene)
{
    const bool streamed = scene->storage.streamed && !scene->is_prefab;
    g_autoptr(GHashTable) roles = g_hash_table_new(NULL, NULL);
    for (guint i = 0; streamed && i < scene->actors->len; i++) {
        const gbx_scene_node *actor = scene->actors->pdata[i];
        g_hash_table_insert(roles, (gpointer)gbx_scene_node_model(actor, "Collider"),
                            GUINT_TO_POINTER(ONLY_A_SHAPE));
        if (gbx_is_scenery(actor))
            g_hash_table_insert(roles, (gpointer)gbx_scene_node_model(actor, "Mesh"),
                                GUINT_TO_POINTER(SCENERY));
    }
    g_autoptr(GPtrArray) models = gbx_scene_references(scene, GBX_KIND_model);
    for (guint i = 0; i < models->len; i++) {
        const gbx_reference *model = models->pdata[i];
        const mesh_role role = GPOINTER_TO_UINT(g_hash_table_lookup(roles, model));
        if (!model->moving_level)
            raise_role(job, gbx_bank_mesh(job->bank, model, job->report),
                       role ? role : NEEDED_AT_ANY_TIME);
    }
}

static int along_axis(gconstpointer first, gconstpointer second, gpointer axis)
{
    const gbx_point a = gbx_box_middle(((const showing *)first)->bounds),
                    b = gbx_box_middle(((const showing *)second)->bounds);
    const double difference = axis == GINT_TO_POINTER(0)   ? a.x - b.x
                              : axis == GINT_TO_POINTER(1) ? a.y - b.y
                                                           : a.z - b.z;
    return GBX_COMPARE(difference, 0);
}

/* Halves the meshes until each part makes a page. */
static void group(paging *job, showing *meshes, guint count)
{
    gsize bytes = sizeof(gbx_bank_header);
    gbx_world_box middles = {gbx_box_middle(meshes[0].bounds), gbx_box_middle(meshes[0].bounds)};
    for (guint i = 0; i < count; i++) {
        const gbx_point at = gbx_box_middle(meshes[i].bounds);
        middles = gbx_box_around_both(middles, (gbx_world_box){at, at});
        bytes += sizeof(gbx_bank_entry) +
                 (g_bytes_get_size(gbx_bank_at(job->bank, meshes[i].id)->bytes) + 3) / 4 * 4;
    }
    const gbx_point size = gbx_point_minus(middles.high, middles.low);
    const double longest = MAX(size.x, MAX(size.y, size.z));
    if (count > 1 &&
        (bytes > USUAL_PAGE_BYTES || (longest > USUAL_PAGE_METRES && bytes > GBX_BLOCK_BYTES))) {
        g_qsort_with_data(meshes, (gint)count, sizeof *meshes, along_axis,
                          GINT_TO_POINTER(longest == size.x   ? 0
                                          : longest == size.y ? 1
                                                              : 2));
        group(job, meshes, count / 2);
        group(job, meshes + count / 2, count - count / 2);
        return;
    }
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(guint16));
    const guint page = add_page(
        job->bank, (gbx_cooked_page){GBX_PAGE_OF_MESHES, NULL, ids,
                                     (guint)((bytes + GBX_BLOCK_BYTES - 1) / GBX_BLOCK_BYTES),
                                     job->scene, gbx_box_middle(middles)});
    for (guint i = 0; i < count; i++) {
        g_array_append_val(ids, meshes[i].id);
        gbx_bank_at(job->bank, meshes[i].id)->page = page;
    }
}

/* A mesh that is shown all over a scene would keep its neighbours in the pool, so such meshes have
 * pages of their own. */
static void give_pages(paging *job, const GArray *showings, bool repeated)
{
    g_autofree guint *counts = g_new0(guint, job->bank->entries->len);
    g_autoptr(GArray) meshes = g_array_new(FALSE, FALSE, sizeof(showing));
    for (guint i = 0; i < showings->len; i++) counts[g_array_index(showings, showing, i).id]++;
    for (guint i = 0; i < showings->len; i++) {
        const showing *each = &g_array_index(showings, showing, i);
        if (counts[each->id] && (counts[each->id] > 1) == repeated &&
            !gbx_bank_at(job->bank, each->id)->page)
            g_array_append_vals(meshes, each, 1);
        counts[each->id] = 0;
    }
    if (meshes->len) group(job, (showing *)(void *)meshes->data, meshes->len);
}

static int by_page(gconstpointer a, gconstpointer b)
{
    return ((const gbx_page_place *)a)->page - ((const gbx_page_place *)b)->page;
}

static void write_places(paging *job, const GArray *showings)
{
    g_autoptr(GArray) places = g_array_new(TRUE, FALSE, sizeof(gbx_page_place));
    for (guint i = 0; i < showings->len; i++) {
        const showing *each = &g_array_index(showings, showing, i);
        const gbx_page_use use = {gbx_bank_at(job->bank, each->id)->page, job->scene, each->bounds};
        const gbx_point middle = gbx_box_middle(each->bounds);
        const gbx_page_place place = {
            gbx_point_to_fixed(middle),
            gbx_point_to_fixed(gbx_point_minus(each->bounds.high, middle)), (uint16_t)use.page,
            each->actor};
        g_array_append_val(places, place);
        g_array_append_val(job->bank->page_uses, use);
    }
    g_array_sort(places, by_page);
    gbx_bank_extend_scene(job->bank, job->scene, offsetof(gbx_scene_header, places_at),
                          places->data, (places->len + 1) * sizeof(gbx_page_place));
}

static void page_scene(paging *job, const gbx_scene *scene)
{
    g_autoptr(GArray) showings = g_array_new(FALSE, FALSE, sizeof(showing));
    for (guint i = 0; i < scene->actors->len; i++) {
        const gbx_reference *model = gbx_scene_node_model(scene->actors->pdata[i], "Mesh");
        showing found = {model ? gbx_bank_mesh(job->bank, model, job->report) : 0, (guint16)i};
        if (job->roles[found.id] == SCENERY &&
            gbx_world_box_of(job->bank, scene, i, &found.bounds, job->report))
            g_array_append_val(showings, found);
    }
    give_pages(job, showings, false);
    give_pages(job, showings, true);
    if (showings->len) write_places(job, showings);
}

void gbx_bank_page_meshes(gbx_bank *bank, gbx_report *report)
{
    const gbx_inventory *inventory = bank->inventory;
    bool any_streamed = false;
    for (guint i = 0; i < inventory->scenes->len; i++)
        any_streamed |= ((const gbx_scene *)inventory->scenes->pdata[i])->storage.streamed;
    if (!any_streamed) return;
    g_autofree guint8 *roles = g_new0(guint8, G_MAXUINT16 + 1);
    paging job = {bank, report, roles};
    for (guint i = 0; i < inventory->scenes->len; i++)
        find_roles(&job, inventory->scenes->pdata[i]);
    for (guint i = 0; i < inventory->prefabs->len; i++)
        find_roles(&job, inventory->prefabs->pdata[i]);
    for (guint i = 0; i < inventory->symbols->len; i++) {
        const gbx_symbol *symbol = inventory->symbols->pdata[i];
        raise_role(&job, gbx_bank_id(bank, symbol->kind, symbol->path, report), NEEDED_AT_ANY_TIME);
    }
    for (guint id = 0; id < bank->entries->len; id++)
        gbx_bank_at(bank, id)->is_left_out = roles[id] == ONLY_A_SHAPE;
    for (; job.scene < inventory->scenes->len; job.scene++)
        page_scene(&job, inventory->scenes->pdata[job.scene]);
    if (bank->pages->len > GBX_MOST_PAGES)
        gbx_report_add(report, GBX_PROBLEM,
                       "the streamed scenes need %u pages, and the limit is %d; set "
                       "\"max_triangles\" for the largest levels",
                       bank->pages->len, GBX_MOST_PAGES);
}
