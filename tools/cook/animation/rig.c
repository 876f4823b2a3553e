#include "tools/cook/animation/rig.h"

#include <string.h>

#include "tools/base/containers.h"
#include "tools/base/fixed.h"

/* A vertex of one instance. */
typedef struct {
    vec3 rest;  /* in the actor's space */
    vec3 local; /* in its bone's */
    guint32 node;
    const gbx_model_influence *influences;
    guint influence_count;
    gint32 bone; /* or -1 */
} rig_vertex;

#define EACH_VERTEX(vertices, vertex)                         \
    for (rig_vertex *vertex = (rig_vertex *)(vertices)->data; \
         vertex != (rig_vertex *)(vertices)->data + (vertices)->len; vertex++)

static int compare_to_vertex(const void *vertex, const void *influence)
{
    return (int)*(const guint32 *)vertex - (int)((const gbx_model_influence *)influence)->vertex;
}

static void find_influences(const gbx_source_model *model, guint32 number, rig_vertex *vertex)
{
    const gbx_model_influence *all = (const gbx_model_influence *)model->influences->data,
                              *end = all + model->influences->len;
    const gbx_model_influence *first =
        all ? bsearch(&number, all, model->influences->len, sizeof *all, compare_to_vertex) : NULL;
    if (!first) return;
    while (first != all && first[-1].vertex == number) first--;
    vertex->influences = first;
    for (; first != end && first->vertex == number; first++) vertex->influence_count++;
}

/* In `numbered`, each vertex has its own number for a bone. The part's corners leave with their
 * places in `vertices` instead. */
static void add_part(gbx_rig *rig, GArray *vertices, const gbx_source_model *numbered,
                     const gbx_model_part *part, guint32 node, const float matrix[4][4])
{
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    guint first = rig->triangles->len;
    gbx_add_part_triangles(rig->triangles, numbered, part, matrix);
    for (guint i = 3 * first; i < 3 * rig->triangles->len; i++) {
        gbx_model_vertex *corner =
            &g_array_index(rig->triangles, gbx_triangle, i / 3).corners[i % 3];
        gpointer number = GUINT_TO_POINTER(corner->bone);
        if (!g_hash_table_contains(places, number)) {
            rig_vertex vertex = {.node = node};
            glm_vec3_copy(corner->position, vertex.rest);
            find_influences(numbered, corner->bone, &vertex);
            g_hash_table_insert(places, number, GUINT_TO_POINTER(vertices->len));
            g_array_append_val(vertices, vertex);
        }
        corner->bone = GPOINTER_TO_UINT(g_hash_table_lookup(places, number));
    }
}

static GArray *gather(gbx_rig *rig, const gbx_level_mesh *level_mesh)
{
    static const float identity[4][4] = GLM_MAT4_IDENTITY_INIT;
    gbx_source_model model = *rig->skeleton.model;
    g_autoptr(GArray) numbered = model.vertices = g_array_copy(model.vertices);
    for (guint32 i = 0; i < numbered->len; i++)
        g_array_index(numbered, gbx_model_vertex, i).bone = i;

    GArray *vertices = g_array_new(FALSE, FALSE, sizeof(rig_vertex));
    for (guint i = 0; level_mesh && i < level_mesh->parts->len; i++)
        add_part(rig, vertices, &model, &g_array_index(level_mesh->parts, gbx_model_part, i),
                 level_mesh->node, level_mesh->to_actor);
    for (guint i = 0; !level_mesh && i < model.instances->len; i++) {
        const gbx_model_instance *instance = &g_array_index(model.instances, gbx_model_instance, i);
        add_part(rig, vertices, &model, &g_array_index(model.parts, gbx_model_part, instance->part),
                 instance->node,
                 instance->posed
                     ? identity
                     : g_array_index(model.nodes, gbx_model_node, instance->node).world);
    }
    return vertices;
}

static void find_roles(const gbx_rig *rig, const GArray *vertices, const gbx_level_mesh *level_mesh,
                       gbx_node_roles *roles)
{
    const gbx_source_model *model = rig->skeleton.model;
    for (guint i = 0; i < rig->skeleton.choice->clips->len; i++) {
        const gbx_model_clip *clip = gbx_chosen_clip(model, rig->skeleton.choice, i);
        for (guint j = clip->first_track; j < clip->first_track + clip->track_count; j++)
            roles->moves[g_array_index(model->tracks, gbx_model_track, j).node] = true;
    }
    for (gint32 node = level_mesh ? (gint32)level_mesh->node : -1; node >= 0;
         node = g_array_index(model->nodes, gbx_model_node, node).parent)
        roles->moves[node] = false;
    EACH_VERTEX (vertices, vertex) {
        roles->carries[vertex->node] |= vertex->influence_count == 0;
        for (guint i = 0; i < vertex->influence_count; i++)
            roles->carries[vertex->influences[i].node] = true;
    }
}

static float share_of(const gbx_rig *rig, const rig_vertex *vertex, gint32 bone)
{
    float share = 0;
    for (guint i = 0; i < vertex->influence_count; i++)
        if (rig->carriers[vertex->influences[i].node] == bone)
            share += vertex->influences[i].weight;
    return share;
}

static gint32 strongest_bone(const gbx_rig *rig, const rig_vertex *vertex)
{
    gint32 strongest = rig->carriers[vertex->node];
    float most = 0;
    for (guint i = 0; i < vertex->influence_count; i++) {
        gint32 bone = rig->carriers[vertex->influences[i].node];
        float share = share_of(rig, vertex, bone);
        if (share <= most) continue;
        most = share;
        strongest = bone;
    }
    return strongest;
}

static GBytes *rounded_place(vec3 position)
{
    enum { KEPT_BITS = 14 };
    gint32 place[4];
    frexpf(glm_vec3_norm(position), &place[3]);
    for (int axis = 0; axis < 3; axis++)
        place[axis] = (gint32)lroundf(ldexpf(position[axis], KEPT_BITS - place[3]));
    return g_bytes_new(place, sizeof place);
}

/* The copies of a vertex along a seam must agree, even where two weights all but tie. */
static void choose_bones(gbx_rig *rig, GArray *vertices)
{
    const float near_tie = 0.1F;
    g_autoptr(GHashTable) first_at = gbx_bytes_table_new();
    EACH_VERTEX (vertices, vertex) {
        vertex->bone = strongest_bone(rig, vertex);
        if (vertex->influence_count > 1) {
            g_autoptr(GBytes) place = rounded_place(vertex->rest);
            const rig_vertex *twin = g_hash_table_lookup(first_at, place);
            if (!twin) g_hash_table_insert(first_at, g_bytes_ref(place), vertex);
            if (twin &&
                share_of(rig, vertex, twin->bone) > share_of(rig, vertex, vertex->bone) - near_tie)
                vertex->bone = twin->bone;
        }
        mat4 to_bone = GLM_MAT4_IDENTITY_INIT;
        if (vertex->bone >= 0) gbx_rig_undo_rest(rig, (guint)vertex->bone, to_bone);
        glm_mat4_mulv3(to_bone, vertex->rest, 1, vertex->local);
    }
    for (guint i = 0; i < 3 * rig->triangles->len; i++) {
        gbx_model_vertex *corner =
            &g_array_index(rig->triangles, gbx_triangle, i / 3).corners[i % 3];
        corner->bone = (guint32)(g_array_index(vertices, rig_vertex, corner->bone).bone + 1);
    }
}

void gbx_rig_undo_rest(const gbx_rig *rig, guint bone, mat4 to_bone)
{
    glm_mat4_inv(gbx_rig_frame(rig, 0, bone), to_bone);
    /* What has no size at rest has no vertices to restore either. */
    if (!glm_vec4_isvalid(to_bone[3])) glm_mat4_zero(to_bone);
}

static void pose_vertex(const gbx_rig *rig, rig_vertex *vertex, guint moment, vec3 posed)
{
    if (vertex->bone < 0)
        glm_vec3_copy(vertex->rest, posed);
    else
        glm_mat4_mulv3(gbx_rig_frame(rig, moment, (guint)vertex->bone), vertex->local, 1, posed);
}

/* Returns how far a vertex lies from its bone. */
static float find_bounds(gbx_rig *rig, const GArray *vertices)
{
    vec3 box[2], center, posed;
    float reach = 0;
    glm_aabb_invalidate(box);
    for (guint moment = 0; moment < rig->skeleton.moments->len; moment++) {
        EACH_VERTEX (vertices, vertex) {
            pose_vertex(rig, vertex, moment, posed);
            glm_vec3_minv(box[0], posed, box[0]);
            glm_vec3_maxv(box[1], posed, box[1]);
        }
    }
    glm_aabb_center(box, center);
    for (int axis = 0; axis < 3 && vertices->len; axis++)
        rig->skeleton.center[axis] = gbx_to_fixed(CLAMP(center[axis], -32768, 32768));
    for (guint moment = 0; moment < rig->skeleton.moments->len; moment++) {
        EACH_VERTEX (vertices, vertex) {
            pose_vertex(rig, vertex, moment, posed);
            rig->radius = fmaxf(rig->radius, glm_vec3_distance(posed, center));
            if (moment == 0 && vertex->bone >= 0)
                reach = fmaxf(reach, glm_vec3_norm(vertex->local));
        }
    }
    /* A blend of two poses can reach farther than either. */
    rig->radius *= rig->skeleton.moving_count ? 1.125F : 1.001F;
    return fmaxf(reach, glm_vec3_norm(center) > 32768 ? glm_vec3_norm(center) : 0);
}

static void pose_nodes(const gbx_rig *rig, const bool *moves, gbx_moment moment, mat4 *worlds)
{
    const gbx_source_model *model = rig->skeleton.model;
    for (guint32 node = 0; node < model->nodes->len; node++) {
        gint32 parent = g_array_index(model->nodes, gbx_model_node, node).parent;
        gbx_node_matrix(model, node, moves[node] ? moment : GBX_AT_REST, worlds[node]);
        glm_mat4_mul(parent < 0 ? (vec4 *)rig->to_actor : worlds[parent], worlds[node],
                     worlds[node]);
    }
}

static void report_error(gbx_rig *rig, const GArray *vertices, const bool *moves,
                         gbx_report *report)
{
    const gbx_skeleton_draft *draft = &rig->skeleton;
    g_autofree mat4 *worlds = g_new(mat4, draft->model->nodes->len);
    float worst = 0;
    const gbx_model_clip *worst_clip = NULL;
    for (guint moment = 1; moment < draft->moments->len; moment++) {
        pose_nodes(rig, moves, gbx_draft_moment(draft, moment), worlds);
        EACH_VERTEX (vertices, vertex) {
            if (vertex->influence_count < 2) continue;
            vec3 posed, wanted = {0}, part;
            for (guint i = 0; i < vertex->influence_count; i++) {
                gbx_model_influence influence = vertex->influences[i];
                glm_mat4_mulv3(worlds[influence.node], influence.position, 1, part);
                glm_vec3_muladds(part, influence.weight, wanted);
            }
            pose_vertex(rig, vertex, moment, posed);
            if (glm_vec3_distance(posed, wanted) <= worst) continue;
            worst = glm_vec3_distance(posed, wanted);
            worst_clip = gbx_draft_moment(draft, moment).clip;
        }
    }
    rig->error = worst;
    if (worst < rig->radius / 10000) return;
    g_autofree char *name = gbx_clip_name(
        draft->model, (guint)(worst_clip - (const gbx_model_clip *)draft->model->clips->data));
    gbx_report_add(report, GBX_NOTE,
                   "each vertex follows its strongest bone alone, which is up to %.4g m (%.1f%% of "
                   "its size) from the file's blend, in clip \"%s\"",
                   worst, 50 * worst / rig->radius, name);
}

gbx_rig *gbx_rig_new(const gbx_source_model *model, const gbx_level_mesh *level_mesh,
                     const gbx_clip_choice *choice, gbx_report *report, GError **error)
{
    g_autoptr(gbx_rig) rig = g_new(gbx_rig, 1);
    *rig = (gbx_rig){gbx_skeleton_draft_make(model, choice), GLM_MAT4_IDENTITY_INIT,
                     .triangles = g_array_new(FALSE, FALSE, sizeof(gbx_triangle))};
    if (level_mesh) memcpy(rig->to_actor, level_mesh->to_actor, sizeof rig->to_actor);
    g_autoptr(GArray) vertices = gather(rig, level_mesh);
    g_autofree bool *moves = g_new0(bool, model->nodes->len),
                    *carries = g_new0(bool, model->nodes->len);
    gbx_node_roles roles = {moves, carries};
    find_roles(rig, vertices, level_mesh, &roles);
    gbx_rig_make_bones(rig, &roles);
    choose_bones(rig, vertices);
    if (level_mesh) gbx_choose_level_default(&rig->skeleton, rig->skeleton.moving_count);
    float reach = find_bounds(rig, vertices);
    if (!gbx_choose_skeleton_grid(&rig->skeleton, fmaxf(reach, 2 * rig->radius), error))
        return NULL;
    report_error(rig, vertices, moves, report);
    return g_steal_pointer(&rig);
}

void gbx_rig_free(gbx_rig *rig)
{
    gbx_skeleton_draft_clear(&rig->skeleton);
    g_array_unref(rig->triangles);
    g_free(rig->carriers);
    g_free(rig->frames);
    g_free(rig);
}
