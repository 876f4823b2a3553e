/* Works out formats/visibility.h: for each cell, the static meshes that one wall is sure to hide.
 */
#include "formats/visibility.h"

#include <greybox/mesh.h>
#include <math.h>

#include "formats/scene.h"
#include "tools/base/containers.h"
#include "tools/base/fixed.h"
#include "tools/cook/blob.h"
#include "tools/cook/visibility/walls.h"

enum { MOST_CELLS = 8192, MOST_WALLS = 512, MOST_MASK_BYTES = 48 * 1024, FINEST_CELL_BITS = 13 };

typedef struct {
    guint actor;
    gbx_world_box box;
} target;

typedef struct {
    GArray *walls, *targets;
    gbx_world_box all;
    gbx_visibility_header header;
    bool *hides_any; /* for each actor */
} survey;

static int largest_first(gconstpointer a, gconstpointer b)
{
    return GBX_COMPARE(((const gbx_wall *)b)->area, ((const gbx_wall *)a)->area);
}

static void gather(survey *job, gbx_bank *bank, const gbx_scene *scene, gbx_report *report)
{
    for (guint i = 0; i < scene->actors->len; i++) {
        const gbx_scene_node *actor = scene->actors->pdata[i];
        const gbx_mesh *mesh = gbx_scene_node_built_in(actor, "Mesh");
        target found = {i};
        if (!gbx_is_scenery(actor) || !gbx_world_box_of(bank, scene, i, &found.box, report))
            continue;
        const guint id = gbx_bank_mesh(bank, gbx_scene_node_model(actor, "Mesh"), report);
        job->all = job->targets->len ? gbx_box_around_both(job->all, found.box) : found.box;
        if (mesh->sort_bias >= 0) g_array_append_val(job->targets, found);
        if (id && mesh->enabled && !mesh->blend && !mesh->sort_bias &&
            gbx_scene_node_is_active(scene, actor))
            gbx_find_walls(job->walls, bank, scene, i, id);
    }
    g_array_sort(job->walls, largest_first);
    g_array_set_size(job->walls, MIN(job->walls->len, MOST_WALLS));
}

/* Cells are half as high as wide, and start above the lowest floor, as cameras keep to a level. */
static guint lay_out(survey *job, guint bits)
{
    const gbx_vec3 low = gbx_point_to_fixed(job->all.low), high = gbx_point_to_fixed(job->all.high);
    const gint32 from[] = {low.x, low.y + (1 << bits) / 4, low.z}, to[] = {high.x, high.y, high.z};
    double cells = 1;
    for (int axis = 0; axis < 3; axis++) {
        job->header.origin[axis] = from[axis];
        job->header.cell_bits[axis] = bits - (axis == 1);
        job->header.counts[axis] =
            ((guint32)MAX(to[axis] - from[axis], 0) >> job->header.cell_bits[axis]) + 1;
        cells *= job->header.counts[axis];
    }
    return (guint)MIN(cells, G_MAXUINT);
}

static gbx_world_box box_of_cell(const gbx_visibility_header *grid, guint cell)
{
    double low[3], high[3];
    for (int axis = 0; axis < 3; cell /= grid->counts[axis++]) {
        const double size = ldexp(1, (int)grid->cell_bits[axis] - GBX_FIXED_BITS);
        low[axis] = gbx_from_fixed(grid->origin[axis]) + cell % grid->counts[axis] * size;
        high[axis] = low[axis] + size;
    }
    return (gbx_world_box){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

static void fill_mask(guint32 *mask, survey *job, gbx_world_box eyes)
{
    g_autoptr(GPtrArray) facing = g_ptr_array_new();
    for (guint i = 0; i < job->walls->len; i++)
        if (gbx_wall_faces(&g_array_index(job->walls, gbx_wall, i), &eyes))
            g_ptr_array_add(facing, &g_array_index(job->walls, gbx_wall, i));
    for (guint i = 0; i < job->targets->len && facing->len; i++) {
        target each = g_array_index(job->targets, target, i);
        /* Rounding may move it and the wall by a pixel each. */
        const gbx_world_box both = gbx_box_around_both(eyes, each.box);
        each.box =
            gbx_box_grown(each.box, 2 * gbx_point_length(gbx_point_minus(both.high, both.low)) /
                                        GBX_VISIBILITY_FOCAL_LENGTH);
        for (guint j = 0; j < facing->len; j++) {
            const gbx_wall *wall = facing->pdata[j];
            if (!gbx_wall_hides(wall, &eyes, &each.box)) continue;
            mask[each.actor / 32] |= 1U << each.actor % 32;
            job->hides_any[wall->actor] = true;
            break;
        }
    }
}

/* Returns each cell's mask number, and adds the different masks to `masks`, an empty one first. */
static guint16 *find_masks(survey *job, guint cell_count, GByteArray *masks)
{
    const gsize size = job->header.mask_words * sizeof(guint32);
    g_autoptr(GHashTable) numbers = gbx_bytes_table_new();
    g_hash_table_insert(numbers, g_bytes_new_take(g_malloc0(size), size), NULL);
    g_byte_array_set_size(masks, 0);
    gbx_blob_add(masks, NULL, size);
    guint16 *cells = g_new(guint16, cell_count);
    for (guint cell = 0; cell < cell_count; cell++) {
        guint32 *mask = g_malloc0(size);
        fill_mask(mask, job, box_of_cell(&job->header, cell));
        g_autoptr(GBytes) key = g_bytes_new_take(mask, size);
        if (!g_hash_table_contains(numbers, key))
            g_hash_table_insert(numbers, g_bytes_ref(key),
                                GUINT_TO_POINTER(gbx_blob_add(masks, mask, size) / size));
        cells[cell] = (guint16)GPOINTER_TO_UINT(g_hash_table_lookup(numbers, key));
    }
    return cells;
}

static GBytes *write_masks(survey *job)
{
    gbx_visibility_header *header = &job->header;
    g_autoptr(GByteArray) masks = g_byte_array_new();
    g_autofree guint16 *cells = NULL;
    guint cell_count = 0;
    for (guint bits = FINEST_CELL_BITS; !cells || masks->len > MOST_MASK_BYTES; bits++) {
        cell_count = lay_out(job, bits);
        g_free(cells);
        cells = cell_count <= MOST_CELLS ? find_masks(job, cell_count, masks) : NULL;
    }
    g_autoptr(GArray) walls = g_array_new(FALSE, FALSE, sizeof(guint16));
    for (guint actor = 0; actor < header->actor_count; actor++)
        if (job->hides_any[actor]) g_array_append_vals(walls, &(guint16){(guint16)actor}, 1);
    if (walls->len == 0) return NULL;
    GByteArray *blob = g_byte_array_new();
    gbx_blob_add(blob, NULL, sizeof *header);
    header->cells_at = gbx_blob_add(blob, cells, cell_count * sizeof *cells);
    header->masks_at = gbx_blob_add(blob, masks->data, masks->len);
    header->wall_count = walls->len;
    header->walls_at = gbx_blob_add_array(blob, walls);
    return gbx_blob_finish(blob, header, sizeof *header);
}

static void add_masks(gbx_bank *bank, guint index, gbx_report *report)
{
    const gbx_scene *scene = bank->inventory->scenes->pdata[index];
    g_autoptr(GArray) walls = gbx_walls_new(), targets = g_array_new(FALSE, FALSE, sizeof(target));
    g_autofree bool *hides_any = g_new0(bool, scene->actors->len + 1);
    survey job = {
        walls, targets,
        .header = {.mask_words = scene->actors->len / 32 + 1, .actor_count = scene->actors->len},
        .hides_any = hides_any};
    gather(&job, bank, scene, report);
    g_autoptr(GBytes) masks = walls->len && targets->len ? write_masks(&job) : NULL;
    if (!masks) {
        gbx_report_add(
            report, GBX_NOTE,
            "%s: it has no visibility masks, as no flat wall is sure to hide a static mesh",
            scene->path);
        return;
    }
    gbx_bank_extend_scene(bank, index, offsetof(gbx_scene_header, visibility_at),
                          g_bytes_get_data(masks, NULL), g_bytes_get_size(masks));
    g_array_index(bank->scene_costs, gbx_scene_cost, index).ram_bytes +=
        (job.header.wall_count + 1) * (guint)sizeof(gbx_model);
}

void gbx_bank_add_visibility(gbx_bank *bank, gbx_report *report)
{
    for (guint i = 0; i < bank->inventory->scenes->len; i++)
        if (((const gbx_scene *)bank->inventory->scenes->pdata[i])->storage.masked)
            add_masks(bank, i, report);
}
