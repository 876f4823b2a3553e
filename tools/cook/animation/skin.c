/* Lists a written mesh's vertices and normals bone by bone, each in its bone's space. */
#include "formats/mesh.h"
#include "formats/skeleton.h"
#include "tools/base/fixed.h"
#include "tools/cook/animation/rig.h"
#include "tools/cook/blob.h"

/* Which of the surface's points, and which bone, each of a chunk's vertices and shades has. */
typedef struct {
    const gbx_grid_point *points[GBX_CHUNK_MAX_VERTICES]; /* NULL for those that only fill a trio */
    const gbx_shade *shades[GBX_CHUNK_MAX_SHADES];
} chunk_map;

typedef struct {
    const gbx_rig *rig;
    const gbx_packed_mesh *packed;
    GByteArray *mesh;
    chunk_map *maps;
    mat4 *to_bones; /* from the resting mesh to each moving bone's space */
} skinning;

static gbx_mesh_header *header_of(const skinning *job)
{
    return (gbx_mesh_header *)job->mesh->data;
}

static gbx_mesh_chunk *chunk_at(const skinning *job, guint index)
{
    return (gbx_mesh_chunk *)(job->mesh->data + header_of(job)->chunks_at) + index;
}

static const gbx_grid_point *point_at(const skinning *job, guint32 number)
{
    return &g_array_index(job->packed->surface->points, gbx_grid_point, number);
}

/* In metres. */
static void in_bone_space(const skinning *job, const gbx_grid_point *point, vec3 result)
{
    const gbx_surface *surface = job->packed->surface;
    for (int axis = 0; axis < 3; axis++)
        result[axis] = (float)(ldexp(point->at[axis], -surface->grid_bits) +
                               gbx_from_fixed(surface->center[axis]));
    if (point->bone) glm_mat4_mulv3(job->to_bones[point->bone - 1], result, 1, result);
}

static guint16 in_bounds_steps(const skinning *job, float metres)
{
    return (guint16)ceil(ldexp(metres, header_of(job)->grid_bits - GBX_CHUNK_BOUNDS_SHIFT));
}

/* No pose stretches a bone's space, so only a face between bones needs trying in each. */
static guint16 longest_posed_edge(const skinning *job, const gbx_packed_face *face)
{
    vec3 local[4], posed[4];
    bool rigid = true;
    for (guint i = 0; i < face->count; i++) {
        in_bone_space(job, point_at(job, face->points[i]), local[i]);
        rigid &= point_at(job, face->points[i])->bone == point_at(job, face->points[0])->bone;
    }
    float longest = 0;
    for (guint moment = 0; moment < (rigid ? 1 : job->rig->skeleton.moments->len); moment++) {
        for (guint i = 0; i < face->count; i++) {
            guint32 bone = point_at(job, face->points[i])->bone;
            glm_vec3_copy(local[i], posed[i]);
            if (bone && !rigid)
                glm_mat4_mulv3(gbx_rig_frame(job->rig, moment, bone - 1), local[i], 1, posed[i]);
            for (guint j = 0; j < i; j++)
                longest = fmaxf(longest, glm_vec3_distance(posed[i], posed[j]));
        }
    }
    return in_bounds_steps(job, fminf(longest, 2 * job->rig->radius));
}

/* The written faces are in the order of the packed ones. Returns the next chunk's first. */
static const gbx_packed_face *map_chunk(skinning *job, guint index, const gbx_packed_face *face)
{
    gbx_mesh_chunk *chunk = chunk_at(job, index);
    gbx_mesh_batch *batches = (gbx_mesh_batch *)(job->mesh->data + chunk->batches_at);
    bool moves = false;
    for (gbx_mesh_batch *batch = batches; batch != batches + chunk->batch_count; batch++) {
        const guint32 *words = gbx_at(job->mesh->data, batch->faces_at);
        for (guint i = 0; i < batch->face_count; i++, face++) {
            for (int j = 0; j < face->count; j++) {
                guint32 vertex = gbx_corner_offset(words[i], j) >> GBX_CORNER_SHIFT,
                        shade =
                            (words[batch->face_count + i] >> 8 * j & 0xFF) - gbx_first_shade(chunk);
                job->maps[index].points[vertex] = point_at(job, face->points[j]);
                job->maps[index].shades[shade] =
                    &g_array_index(job->packed->shades, gbx_shade, face->shades[j]);
                moves |= point_at(job, face->points[j])->bone != 0;
            }
            guint16 longest = longest_posed_edge(job, face);
            batch->longest_edge = MAX(batch->longest_edge, longest);
            chunk->longest_edge = MAX(chunk->longest_edge, longest);
        }
    }
    header_of(job)->longest_edge = MAX(header_of(job)->longest_edge, chunk->longest_edge);
    if (moves) {
        const guint16 half = in_bounds_steps(job, job->rig->radius);
        chunk->center_xy = 0;
        chunk->center_and_half_z = gbx_pack_xy(0, half);
        chunk->half_xy = gbx_pack_xy(half, half);
    }
    return face;
}

static gbx_skin_vertex skin_vertex(const skinning *job, const gbx_grid_point *point, guint number)
{
    vec3 local;
    gint16 steps[3];
    in_bone_space(job, point, local);
    for (int axis = 0; axis < 3; axis++) {
        double exact = ldexp(local[axis], header_of(job)->grid_bits);
        steps[axis] = (gint16)lround(CLAMP(exact, -INT16_MAX, INT16_MAX));
    }
    gsize xy = number % 3 * sizeof(guint32),
          z = offsetof(gbx_vertex_trio, z01) + number % 3 * sizeof(guint16);
    return (gbx_skin_vertex){
        steps[0], steps[1], steps[2],
        (guint16)((number / 3 * sizeof(gbx_vertex_trio) + xy) | (z - xy) << 12)};
}

/* The console turns normals by each bone's rotation and the signs of its scale. */
static void undo_rest_turn(const gbx_skeleton_draft *draft, gint32 bone, vec3 normal)
{
    if (bone < 0) return;
    undo_rest_turn(draft, gbx_draft_bone_at(draft, (guint)bone)->parent, normal);
    const gbx_model_key *key = gbx_draft_key(draft, 0, (guint)bone);
    versor inverse = {-key->rotation[0], -key->rotation[1], -key->rotation[2], key->rotation[3]};
    glm_quat_rotatev(inverse, normal, normal);
    for (int axis = 0; axis < 3; axis++) normal[axis] *= key->scale[axis] < 0 ? -1 : 1;
}

static guint32 skin_normal(const skinning *job, const gbx_shade *shade, guint number)
{
    vec3 normal = {(gint16)shade->normal, (gint16)(shade->normal >> 16),
                   (gint16)(shade->normal << 8)};
    undo_rest_turn(&job->rig->skeleton, (gint32)shade->bone - 1, normal);
    glm_vec3_scale_as(normal, GBX_NORMAL_ONE, normal);
    /* The GTE sees z's byte below x, and the number below y. */
    guint32 z = (guint32)lroundf(normal[2] / 256) & 0xFF,
            x = (guint32)lroundf((normal[0] - (float)z) / 256) & 0xFF,
            y = (guint32)lroundf((normal[1] - (float)number) / 256) & 0xFF;
    return z | x << 8 | number << 16 | y << 24;
}

/* Returns whether the bone has a part in the chunk. */
static bool write_run(const skinning *job, GByteArray *skin, guint bone, guint index)
{
    const gbx_mesh_chunk *chunk = chunk_at(job, index);
    const chunk_map *map = &job->maps[index];
    gbx_skin_run run = {chunk->vertices_at << 8, chunk->shades_at << 8};
    guint32 run_at = gbx_blob_add(skin, NULL, sizeof run);
    for (guint i = 0; i < chunk->vertex_count; i++) {
        if (!map->points[i] || map->points[i]->bone != bone + 1) continue;
        gbx_skin_vertex vertex = skin_vertex(job, map->points[i], i);
        gbx_blob_add(skin, &vertex, sizeof vertex);
        run.vertices++;
    }
    for (guint i = 0; i < chunk->shade_count; i++) {
        if (!map->shades[i] || map->shades[i]->bone != bone + 1) continue;
        gbx_blob_add(skin, &(guint32){skin_normal(job, map->shades[i], i)}, sizeof(guint32));
        run.normals++;
    }
    memcpy(skin->data + run_at, &run, sizeof run);
    if (skin->len == run_at + sizeof run) g_byte_array_set_size(skin, run_at);
    return skin->len > run_at;
}

static bool is_last_child(const gbx_skeleton_draft *draft, guint bone)
{
    for (guint later = bone + 1; later < draft->moving_count; later++)
        if (gbx_draft_bone_at(draft, later)->parent == gbx_draft_bone_at(draft, bone)->parent)
            return false;
    return true;
}

static bool write_bones(const skinning *job, GByteArray *skin, GError **error)
{
    const gbx_skeleton_draft *draft = &job->rig->skeleton;
    g_autofree guint8 *slots = g_new(guint8, draft->moving_count);
    for (guint i = 0; i < draft->moving_count; i++) {
        gint32 parent = gbx_draft_bone_at(draft, i)->parent;
        gbx_skin_bone bone = {.parent_slot = parent < 0 ? 0 : slots[parent]};
        bone.slot = slots[i] =
            (guint8)(bone.parent_slot + (parent < 0 || !is_last_child(draft, i)));
        if (bone.slot >= GBX_POSE_SLOTS)
            return gbx_set_error(error, "its %u moving bones are too many; use at most 2,000",
                                 draft->moving_count);
        guint32 bone_at = gbx_blob_add(skin, NULL, sizeof bone);
        for (guint chunk = 0; chunk < header_of(job)->chunk_count; chunk++)
            bone.run_count = (guint16)(bone.run_count + write_run(job, skin, i, chunk));
        memcpy(skin->data + bone_at, &bone, sizeof bone);
    }
    return true;
}

GBytes *gbx_add_skin(GBytes *mesh, const gbx_packed_mesh *packed, const gbx_rig *rig,
                     GError **error)
{
    g_autoptr(GByteArray) bytes = g_bytes_unref_to_array(g_bytes_ref(mesh)),
                          skin = g_byte_array_new();
    g_autofree chunk_map *maps = g_new0(chunk_map, ((gbx_mesh_header *)bytes->data)->chunk_count);
    g_autofree mat4 *to_bones = g_new(mat4, rig->skeleton.moving_count);
    skinning job = {rig, packed, bytes, maps, to_bones};
    for (guint i = 0; i < rig->skeleton.moving_count; i++) gbx_rig_undo_rest(rig, i, to_bones[i]);
    const gbx_packed_face *face = (const gbx_packed_face *)packed->faces->data;
    for (guint i = 0; i < header_of(&job)->chunk_count; i++) face = map_chunk(&job, i, face);
    header_of(&job)->radius = MAX(header_of(&job)->radius, (int32_t)ceilf(rig->radius * GBX_ONE));
    if (!write_bones(&job, skin, error)) return NULL;
    const guint32 skin_at = gbx_blob_add(bytes, skin->data, skin->len);
    header_of(&job)->skin_at = skin_at;
    return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
}
