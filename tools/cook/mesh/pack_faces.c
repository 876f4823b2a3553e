#include <cglm/cglm.h>

#include "formats/mesh.h"
#include "tools/cook/mesh/chunks.h"
#include "tools/cook/mesh/plain_faces.h"

/* Clockwise, and with a quad's diagonal between its second and third corners. */
static const guint gpu_orders[2][4] = {{0, 2, 1}, {0, 3, 1, 2}};

static guint32 pack_normal(vec3 normal)
{
    /* The x that the GTE sees has z's byte below it. */
    guint32 z = (guint32)lroundf(normal[2] * GBX_NORMAL_ONE / 256) & 0xFF;
    gint32 x = (gint32)lroundf((normal[0] * GBX_NORMAL_ONE - (float)z) / 256);
    gint32 y = (gint32)lroundf(normal[1] * GBX_NORMAL_ONE / 256) * 256;
    return z | ((guint32)x & 0xFF) << 8 | (guint32)y << 16;
}

/* `white` is what a corner and a material that are both white come to. */
static gbx_shade shade_of(const gbx_surface *surface, const gbx_face *face, guint corner,
                          const gbx_model_material *material, const float white[3])
{
    gbx_corner at = face->corners[corner];
    gbx_corner_normal(surface, face, corner, at.normal);
    gbx_shade shade = {pack_normal(at.normal), .bone = gbx_corner_bone(surface, &at)};
    for (int i = 0; i < 3; i++) {
        float color = at.color[i] * material->color[i] * white[i],
              tint = (float)(surface->baked_tint >> 8 * i & 0xFF) / 255;
        shade.color |= (guint32)lroundf(color) << 8 * i;
        shade.baked |= (guint32)MIN(lroundf(color * tint * at.light[i]), 255) << 8 * i;
    }
    return shade;
}

static guint hash_shade(gconstpointer key)
{
    const gbx_shade *shade = key;
    return (shade->normal * 2654435761U + shade->color) * 31 + shade->baked;
}

static guint32 shade_number(GHashTable *numbers, GArray *shades, gbx_shade shade)
{
    gpointer number;
    if (g_hash_table_lookup_extended(numbers, &shade, NULL, &number))
        return GPOINTER_TO_UINT(number);
    g_hash_table_insert(numbers, g_memdup2(&shade, sizeof shade), GUINT_TO_POINTER(shades->len));
    g_array_append_val(shades, shade);
    return shades->len - 1;
}

static gboolean same_shade(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(gbx_shade)) == 0;
}

static void measure_texels(gbx_packed_face *packed, const gbx_surface *surface,
                           const gbx_face *face, const gbx_texture_plan *plan)
{
    for (guint i = 2; i < face->count; i++) {
        gbx_corner a = face->corners[0], b = face->corners[i - 1], c = face->corners[i];
        vec3 normal;
        gbx_area_vector(surface, &a, &b, &c, normal);
        glm_vec2_sub(b.uv, a.uv, b.uv);
        glm_vec2_sub(c.uv, a.uv, c.uv);
        packed->area += ldexpf(glm_vec3_norm(normal) / 2, -2 * surface->grid_bits);
        packed->texels +=
            fabsf(glm_vec2_cross(b.uv, c.uv)) / 2 * (float)(plan->size[0] * plan->size[1]);
    }
}

/* What all of a material's faces share. */
typedef struct {
    bool known, has_holes;
    guint16 effect;
} material_facts;

static material_facts facts_of(const gbx_source_model *model, const gbx_model_material *material,
                               const gbx_texture_plan *plan, GArray *effects)
{
    gbx_mesh_effect effect = {.blend = (uint16_t)material->blend};
    for (int axis = 0; axis < 2 && plan; axis++) {
        if (material->scroll[axis] == 0) continue;
        float images_a_window = plan->wrap[axis] == GBX_WRAP_MIRROR ? 2 : 1;
        effect.scroll[axis] = (int16_t)lroundf(material->scroll[axis] / images_a_window * 4096);
        effect.window[axis] = (uint8_t)plan->size[axis];
    }
    bool has_effect = effect.blend || effect.scroll[0] || effect.scroll[1];
    if (has_effect) g_array_append_val(effects, effect);
    return (material_facts){true, gbx_material_has_holes(model, material),
                            has_effect ? (guint16)effects->len : 0};
}

/* The renderer multiplies a bias by the actor's largest scale. */
static gint16 sort_bias_of(const gbx_surface *surface, const gbx_face *face,
                           const gbx_model_material *material, const double scale[3])
{
    double largest = MAX(MAX(scale[0], scale[1]), MAX(scale[2], DBL_MIN));
    /* What blends must come after whatever shows through it. */
    double steps = (material->blend ? 0 : face->layering.bias) +
                   ldexp(material->sort_bias / largest, surface->grid_bits);
    return (gint16)CLAMP(steps / (1 << GBX_CHUNK_BOUNDS_SHIFT), -G_MAXINT16, G_MAXINT16);
}

typedef struct {
    gbx_packed_mesh mesh;
    GHashTable *shade_numbers;
} packing;

static void give_corners(packing *job, gbx_packed_face *packed, const gbx_face *face,
                         const gbx_model_material *material, const gbx_color whites[4])
{
    GArray *shades = job->mesh.shades;
    for (guint j = 0; j < face->count; j++) {
        const guint corner = gpu_orders[face->count - 3][j];
        const gbx_shade shade = shade_of(job->mesh.surface, face, corner, material,
                                         (vec3){whites[j].r, whites[j].g, whites[j].b});
        packed->points[j] = face->corners[corner].point;
        packed->shades[j] = shade_number(job->shade_numbers, shades, shade);
        if (packed->shades[j] != packed->shades[0]) packed->flags |= GBX_BATCH_SHADES_VARY;
        const gbx_shade *first = &g_array_index(shades, gbx_shade, packed->shades[0]);
        if (shade.color != first->color || shade.baked != first->baked)
            packed->flags |= GBX_BATCH_COLORS_VARY;
    }
}

static void give_texels(gbx_packed_face *packed, const gbx_surface *surface, const gbx_face *face,
                        const gbx_texture_plan *plan)
{
    guint8 u[4], v[4];
    gbx_face_texels(face, plan, 0, u);
    gbx_face_texels(face, plan, 1, v);
    for (guint j = 0; j < face->count; j++) {
        packed->u[j] = u[gpu_orders[face->count - 3][j]];
        packed->v[j] = v[gpu_orders[face->count - 3][j]];
    }
    packed->flags |=
        GBX_BATCH_TEXTURED | (plan->window[0] || plan->window[1] ? GBX_BATCH_WINDOWED : 0);
    measure_texels(packed, surface, face, plan);
}

gbx_packed_mesh gbx_pack_faces(const gbx_surface *surface, const gbx_source_model *model,
                               const gbx_texture_plans *plans, const GPtrArray *textures,
                               const double scale[3])
{
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(hash_shade, same_shade, g_free, NULL);
    g_autoptr(GArray) twins = g_array_new(FALSE, FALSE, sizeof(gbx_plain_twin));
    packing job = {{surface, g_array_new(FALSE, FALSE, sizeof(gbx_packed_face)),
                    g_array_new(FALSE, FALSE, sizeof(gbx_shade)),
                    g_array_new(FALSE, FALSE, sizeof(gbx_mesh_effect))},
                   numbers};
    g_autofree material_facts *facts = g_new0(material_facts, model->materials->len);
    for (guint i = 0; i < surface->faces->len; i++) {
        const gbx_face *face = &g_array_index(surface->faces, gbx_face, i);
        const gbx_model_material *material =
            &g_array_index(model->materials, gbx_model_material, face->material);
        const gbx_texture_plan *plan = gbx_plan_of(plans, face->material);
        material_facts *shared = &facts[face->material];
        if (!shared->known) *shared = facts_of(model, material, plan, job.mesh.effects);
        gbx_packed_face packed = {.count = (guint8)face->count,
                                  .sort_bias = sort_bias_of(surface, face, material, scale),
                                  .effect = shared->effect,
                                  .flags = face->count == 4 ? GBX_BATCH_QUADS : 0};
        if (face->layering.is_decal) packed.flags |= GBX_BATCH_DECALS;
        gbx_plain_twin twin = {packed, i};
        if (shared->has_holes) packed.flags |= GBX_BATCH_CUT_OUT;
        const gbx_color white = plan ? GBX_RGB(128, 128, 128) : GBX_RGB(255, 255, 255);
        give_corners(&job, &packed, face, material, (gbx_color[]){white, white, white, white});
        if (plan) {
            packed.texture = (guint8)plans->texture_of_material[face->material];
            give_texels(&packed, surface, face, plan);
        }
        g_array_append_val(job.mesh.faces, packed);
        if (!plan || !textures || shared->effect ||
            !gbx_shows_one_color(textures->pdata[packed.texture], &packed, twin.colors))
            continue;
        /* Where light makes it Gouraud anyway, each corner has its own texel's colour, and so can
         * share its shade with its neighbours on a gradient. */
        for (guint j = 1; j < face->count && !(packed.flags & GBX_BATCH_SHADES_VARY); j++)
            twin.colors[j] = twin.colors[0];
        give_corners(&job, &twin.face, face, material, twin.colors);
        if (!(packed.flags & GBX_BATCH_COLORS_VARY))
            twin.face.flags &= (guint8)~GBX_BATCH_COLORS_VARY;
        g_array_append_val(twins, twin);
    }
    gbx_take_plain_twins(&job.mesh, twins);
    return job.mesh;
}

void gbx_packed_mesh_clear(gbx_packed_mesh *mesh)
{
    g_array_unref(mesh->faces);
    g_array_unref(mesh->shades);
    g_array_unref(mesh->effects);
}
