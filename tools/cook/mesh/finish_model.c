/* From a model's finished surface to its entry: each level of detail in turn, and then the skeleton
 * that they share. */
#include <math.h>

#include "formats/mesh.h"
#include "formats/skeleton.h"
#include "tools/cook/animation/rig.h"
#include "tools/cook/blob.h"
#include "tools/cook/mesh/chunks.h"
#include "tools/cook/mesh/model.h"
#include "tools/cook/surface/detail.h"

typedef struct {
    gbx_packed_mesh faces;
    double error; /* grid steps */
    guint32 at;   /* in the entry */
} level;

static void clear_level(gpointer data)
{
    gbx_packed_mesh_clear(&((level *)data)->faces);
}

static GBytes *cook_texture_once(const gbx_model_job *job, const gbx_texture_plan *plan)
{
    g_autofree char *key = g_strdup_printf(
        "%d %u %d %u %u %d %d %d %d", plan->image, plan->alpha_cutoff, plan->bits, plan->size[0],
        plan->size[1], plan->wrap[0], plan->wrap[1], plan->window[0], plan->window[1]);
    if (!g_hash_table_contains(job->textures, key))
        g_hash_table_insert(job->textures, g_strdup(key),
                            gbx_cook_texture(job->model, plan, job->report));
    return g_bytes_ref(g_hash_table_lookup(job->textures, key));
}

static bool renumber_texture(GArray *levels, guint from, guint to)
{
    bool shown = false;
    for (guint i = 0; i < levels->len; i++) {
        GArray *faces = g_array_index(levels, level, i).faces.faces;
        for (guint j = 0; j < faces->len; j++) {
            gbx_packed_face *face = &g_array_index(faces, gbx_packed_face, j);
            if (!(face->flags & GBX_BATCH_TEXTURED) || face->texture != from) continue;
            face->texture = (guint8)to;
            shown = true;
        }
    }
    return shown;
}

/* A texture whose faces have all become plain takes no VRAM. */
static void keep_shown_textures(gbx_cooked_model *cooked, GArray *levels, const GPtrArray *textures,
                                const gbx_source_model *model, const GArray *plans)
{
    for (guint i = 0; i < textures->len; i++) {
        if (!renumber_texture(levels, i, cooked->textures->len)) continue;
        const gint32 image = g_array_index(plans, gbx_texture_plan, i).image;
        const char *name =
            gbx_model_string(model, g_array_index(model->images, gbx_model_image, image).name);
        g_ptr_array_add(cooked->textures, g_bytes_ref(textures->pdata[i]));
        g_ptr_array_add(cooked->texture_names, g_utf8_make_valid(name, -1));
    }
}

static guint32 add_bytes(GByteArray *entry, GBytes *bytes)
{
    return gbx_blob_add(entry, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static bool write_level(GByteArray *entry, level *own, const gbx_rig *rig, guint texture_count,
                        GError **error)
{
    g_autoptr(GArray) chunk_sizes = gbx_divide_into_chunks(&own->faces);
    g_autoptr(GBytes) mesh = gbx_write_mesh(&own->faces, chunk_sizes, texture_count);
    g_autoptr(GBytes) whole = rig ? gbx_add_skin(mesh, &own->faces, rig, error) : g_bytes_ref(mesh);
    if (whole) own->at = add_bytes(entry, whole);
    return whole != NULL;
}

static GBytes *write_entry(const gbx_model_job *job, GArray *levels, guint texture_count,
                           GError **error)
{
    g_autoptr(GByteArray) entry = g_byte_array_new();
    level *first = &g_array_index(levels, level, 0), *end = first + levels->len;
    for (level *own = first; own != end; own++)
        if (!write_level(entry, own, job->rig, texture_count, error)) return NULL;
    guint32 skeleton_at = 0;
    if (job->rig) {
        g_autoptr(GBytes) skeleton = gbx_write_skeleton(&job->rig->skeleton, job->report, error);
        if (!skeleton) return NULL;
        skeleton_at = add_bytes(entry, skeleton);
        ((gbx_skeleton *)(entry->data + skeleton_at))->holder = skeleton_at;
    }
    for (const level *own = first; own != end; own++) {
        gbx_mesh_header *header = (gbx_mesh_header *)(entry->data + own->at);
        if (skeleton_at) header->skeleton_at = skeleton_at - own->at;
        ((gbx_mesh_header *)entry->data)->chunk_flags |= header->chunk_flags & GBX_CHUNK_COLORED;
        if (own + 1 == end) break;
        header->coarser_at = own[1].at - own->at;
        header->coarser_error = (guint32)MIN(
            ceil(ldexp(own[1].error / job->settings->detail_tolerance, -GBX_CHUNK_BOUNDS_SHIFT)),
            G_MAXUINT16);
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&entry));
}

gbx_cooked_model *gbx_finish_model(const gbx_model_job *job, const gbx_shape *shape)
{
    const GArray *plans = shape->plans.textures;
    g_autoptr(GPtrArray) textures = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (guint i = 0; i < plans->len; i++)
        g_ptr_array_add(textures,
                        cook_texture_once(job, &g_array_index(plans, gbx_texture_plan, i)));

    g_autoptr(GArray) coarser =
        job->settings->detail_tolerance > 0 ? gbx_coarser_surfaces(shape->surface) : NULL;
    g_autoptr(GArray) levels = g_array_new(FALSE, FALSE, sizeof(level));
    g_array_set_clear_func(levels, clear_level);
    for (guint i = 0; i <= (coarser ? coarser->len : 0); i++) {
        const gbx_coarse_surface own = i ? g_array_index(coarser, gbx_coarse_surface, i - 1)
                                         : (gbx_coarse_surface){shape->surface, 0};
        const level packed = {gbx_pack_faces(own.surface, job->model, &shape->plans,
                                             job->settings->keeps_textures ? NULL : textures,
                                             job->stretch),
                              own.error, 0};
        g_array_append_val(levels, packed);
    }

    g_autoptr(gbx_cooked_model) cooked = gbx_cooked_model_new();
    g_autoptr(GError) error = NULL;
    keep_shown_textures(cooked, levels, textures, job->model, plans);
    cooked->mesh = write_entry(job, levels, cooked->textures->len, &error);
    if (cooked->mesh) return g_steal_pointer(&cooked);
    gbx_report_error(job->report, NULL, error);
    return NULL;
}
