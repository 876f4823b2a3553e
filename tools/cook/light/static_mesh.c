#include "tools/cook/light/static_mesh.h"

#include "tools/base/fixed.h"

static void to_world(const gbx_static_mesh *mesh, const gbx_surface *surface,
                     const gbx_corner *corner, vec3 at)
{
    const double step = ldexp(1, -surface->grid_bits);
    double local[3];
    for (int axis = 0; axis < 3; axis++)
        local[axis] = gbx_from_fixed(surface->center[axis]) +
                      (double)gbx_corner_at(surface, corner)[axis] * step;
    for (int axis = 0; axis < 3; axis++)
        at[axis] = (float)(mesh->matrix[3][axis] + mesh->matrix[0][axis] * local[0] +
                           mesh->matrix[1][axis] * local[1] + mesh->matrix[2][axis] * local[2]);
}

static const gbx_model_material *material_of(const gbx_static_mesh *mesh, guint32 number)
{
    return &g_array_index(mesh->model->materials, gbx_model_material, number);
}

static bool is_mirrored(const gbx_static_mesh *mesh)
{
    vec3 across;
    glm_vec3_cross((float *)mesh->matrix[1], (float *)mesh->matrix[2], across);
    return glm_vec3_dot((float *)mesh->matrix[0], across) < 0;
}

static bool casts_a_shadow(const gbx_static_mesh *mesh, const gbx_face *face)
{
    return !face->is_back && material_of(mesh, face->material)->blend == GBX_BLEND_OPAQUE;
}

/* Returns a hash of the holes. */
static guint64 find_masks(gbx_static_mesh *mesh)
{
    const gbx_source_model *model = mesh->model;
    guint64 hash = 0;
    mesh->masks = g_new0(gbx_shadow_mask, model->materials->len);
    for (guint32 i = 0; i < model->materials->len && mesh->casts; i++) {
        const gbx_texture_plan *plan = gbx_plan_of(&mesh->shape->plans, i);
        if (!plan || !gbx_material_has_holes(model, material_of(mesh, i))) continue;
        const gbx_model_image *image = &g_array_index(model->images, gbx_model_image, plan->image);
        gbx_shadow_mask *mask = &mesh->masks[i];
        *mask = (gbx_shadow_mask){(const guint8 *)model->pixels->data + image->first_byte,
                                  {image->width, image->height},
                                  plan->alpha_cutoff,
                                  {plan->window[0] ? plan->wrap[0] : GBX_WRAP_CLAMP,
                                   plan->window[1] ? plan->wrap[1] : GBX_WRAP_CLAMP}};
        gsize count = (gsize)image->width * image->height;
        g_autofree guint8 *holes = g_malloc(count);
        for (gsize j = 0; j < count; j++) holes[j] = mask->rgba[4 * j + 3] < mask->alpha_cutoff;
        hash =
            gbx_bake_hash(GBX_BAKE_HASH(GBX_BAKE_HASH(hash, mask->size), mask->wrap), holes, count);
    }
    return hash;
}

static void measure(gbx_static_mesh *mesh)
{
    const gbx_surface *surface = mesh->shape->surface;
    guint64 shape = GBX_BAKE_HASH(GBX_BAKE_HASH(0, surface->center), surface->grid_bits),
            outline = find_masks(mesh);
    glm_aabb_invalidate(mesh->box);
    for (guint i = 0; i < surface->faces->len; i++) {
        const gbx_face *face = &g_array_index(surface->faces, gbx_face, i);
        for (const gbx_corner *corner = face->corners; corner != face->corners + face->count;
             corner++) {
            vec3 at;
            to_world(mesh, surface, corner, at);
            glm_vec3_minv(mesh->box[0], at, mesh->box[0]);
            glm_vec3_maxv(mesh->box[1], at, mesh->box[1]);
            shape = gbx_bake_hash(GBX_BAKE_HASH(shape + face->count, corner->normal),
                                  gbx_corner_at(surface, corner), sizeof(gint32[3]));
            if (!casts_a_shadow(mesh, face)) continue;
            outline = GBX_BAKE_HASH(outline + face->count, at);
            if (mesh->masks[face->material].rgba) outline = GBX_BAKE_HASH(outline, corner->uv);
        }
    }
    mesh->shape_hash = shape;
    mesh->outline_hash = outline;
}

/* It must outweigh the rounding of new points to the grid, and of floats far from the origin. */
static float lift_of(gbx_static_mesh *mesh)
{
    const float most = 0.004F, of_size = 0.002F, of_distance = 1e-6F;
    float largest_scale = 0, farthest = 0;
    for (int axis = 0; axis < 3; axis++) {
        largest_scale = MAX(largest_scale, glm_vec3_norm(mesh->matrix[axis]));
        farthest = MAX(farthest, MAX(-mesh->box[0][axis], mesh->box[1][axis]));
    }
    return MIN(most, of_size * glm_aabb_size(mesh->box)) + of_distance * farthest +
           ldexpf(1.5F * largest_scale, -mesh->shape->surface->grid_bits);
}

bool gbx_mesh_use_casts(const gbx_scene *scene, const gbx_mesh_use *use)
{
    return use->actor->is_static && use->mesh->enabled && use->mesh->casts_shadows &&
           use->mesh->blend == GBX_BLEND_OPAQUE && gbx_scene_node_is_active(scene, use->actor);
}

gbx_static_mesh *gbx_static_mesh_new(const gbx_scene *scene, const gbx_mesh_use *use,
                                     const gbx_source_model *model, const gbx_shape *shape)
{
    gbx_static_mesh *mesh = g_new(gbx_static_mesh, 1);
    *mesh = (gbx_static_mesh){use, model, shape, gbx_mesh_use_is_baked(use),
                              .casts = gbx_mesh_use_casts(scene, use)};
    gbx_scene_node_matrix(scene, use->actor, mesh->matrix);
    for (int axis = 0; axis < 3; axis++)
        glm_vec3_cross(mesh->matrix[(axis + 1) % 3], mesh->matrix[(axis + 2) % 3],
                       mesh->cofactors[axis]);
    /* A small actor's would be too small to normalise. */
    float size = glm_vec3_norm(mesh->cofactors[0]) + glm_vec3_norm(mesh->cofactors[1]) +
                 glm_vec3_norm(mesh->cofactors[2]) + FLT_MIN;
    glm_mat3_scale(mesh->cofactors, (is_mirrored(mesh) ? -1 : 1) / size);
    measure(mesh);
    mesh->lift = lift_of(mesh);
    mesh->record.identity = (char *)(use->actor->id ? use->actor->id : use->actor->path);
    mesh->record.shape = mesh->shape_hash;
    return mesh;
}

void gbx_static_mesh_free(gpointer data)
{
    gbx_static_mesh *mesh = data;
    g_free(mesh->masks);
    g_bytes_unref(mesh->record.splits);
    g_bytes_unref(mesh->record.light);
    g_clear_pointer(&mesh->surface, gbx_surface_free);
    g_free(mesh);
}

void gbx_add_caster_triangles(GArray *triangles, const gbx_static_mesh *mesh)
{
    const gbx_surface *surface = mesh->shape->surface;
    const bool mirrored = is_mirrored(mesh);
    for (guint i = 0; i < surface->faces->len; i++) {
        const gbx_face *face = &g_array_index(surface->faces, gbx_face, i);
        if (!casts_a_shadow(mesh, face)) continue;
        const gbx_shadow_mask *mask = &mesh->masks[face->material];
        gbx_face halves[2];
        const guint count = gbx_face_triangles(face, halves);
        for (const gbx_face *half = halves; half != halves + count; half++) {
            gbx_caster_triangle triangle = {.mask = mask->rgba ? mask : NULL};
            for (int j = 0; j < 3; j++) {
                const gbx_corner *corner = &half->corners[mirrored ? 2 - j : j];
                to_world(mesh, surface, corner, triangle.corners[j]);
                /* A mirror's window holds the image twice. */
                for (int axis = 0; axis < 2; axis++)
                    triangle.uvs[j][axis] =
                        corner->uv[axis] * (mask->wrap[axis] == GBX_WRAP_MIRROR ? 2.0F : 1.0F);
            }
            g_array_append_val(triangles, triangle);
        }
    }
}

gbx_patch gbx_patch_of(const gbx_static_mesh *mesh, const gbx_surface *surface,
                       const gbx_face *face)
{
    gbx_patch patch = {.count = face->count, .lift = mesh->lift};
    for (guint i = 0; i < face->count; i++) {
        to_world(mesh, surface, &face->corners[i], patch.corners[i]);
        gbx_corner_normal(surface, face, i, patch.normals[i]);
        glm_mat3_mulv((vec3 *)mesh->cofactors, patch.normals[i], patch.normals[i]);
        glm_vec3_normalize(patch.normals[i]);
    }
    return patch;
}
