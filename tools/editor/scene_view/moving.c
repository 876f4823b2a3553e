/* Dragging actors, faces and HUD items. Each step starts again from where they were at first. */
#include "tools/base/fixed.h"
#include "tools/editor/scene_view/scene_view.h"

vec4 *gbx_edited_matrix(const gbx_editor *editor)
{
    return editor->stage->props[gbx_workspace_active(editor->work)->index].matrix;
}

static GPtrArray *movable_items(const gbx_editor *editor)
{
    GPtrArray *items = gbx_workspace_selected_tops(editor->work);
    for (guint i = items->len; i-- > 0;) {
        const gbx_item *item = items->pdata[i];
        if (item->node->root != editor->stage->root || !gbx_check_editable(item, false, NULL))
            g_ptr_array_remove_index(items, i);
    }
    return items;
}

static bool find_middle_of_faces(const gbx_editor *editor, vec3 middle)
{
    const gbx_polymesh *mesh = editor->faces.mesh;
    g_autofree bool *used = gbx_vertices_of_faces(mesh, editor->faces.selected);
    vec3 box[2];
    glm_aabb_invalidate(box);
    for (guint32 i = 0; i < mesh->vertices->len; i++) {
        if (!used[i]) continue;
        glm_vec3_minv(box[0], gbx_polymesh_position(mesh, i), box[0]);
        glm_vec3_maxv(box[1], gbx_polymesh_position(mesh, i), box[1]);
    }
    glm_aabb_center(box, middle);
    glm_mat4_mulv3(gbx_edited_matrix(editor), middle, 1, middle);
    return glm_aabb_isvalid(box);
}

bool gbx_scene_view_gizmo(const gbx_scene_view *view, gbx_gizmo *gizmo)
{
    const gbx_editor *editor = view->editor;
    const gbx_item *active = gbx_workspace_active(editor->work);
    *gizmo = (gbx_gizmo){view->tool, .axes = GLM_MAT3_IDENTITY_INIT};
    if (!active) return false;
    /* An actor can be scaled only along its own axes. */
    if (view->is_local || view->tool == GBX_TOOL_SCALE) {
        glm_mat4_pick3(editor->stage->props[active->index].matrix, gizmo->axes);
        if (glm_mat3_det(gizmo->axes) == 0) glm_mat3_identity(gizmo->axes);
        for (int axis = 0; axis < 3; axis++) glm_vec3_normalize(gizmo->axes[axis]);
    }
    if (editor->faces.document) return find_middle_of_faces(editor, gizmo->center);
    g_autoptr(GPtrArray) items = movable_items(editor);
    for (guint i = 0; i < items->len; i++)
        glm_vec3_muladds(editor->stage->props[((gbx_item *)items->pdata[i])->index].matrix[3],
                         1 / (float)items->len, gizmo->center);
    return items->len > 0;
}

static const gbx_rect *active_rect(const gbx_workspace *work)
{
    const gbx_item *active = gbx_workspace_active(work);
    return active ? gbx_scene_node_built_in(active->node, "Rect") : NULL;
}

void gbx_begin_moving(gbx_scene_view *view)
{
    gbx_drag *drag = &view->drag;
    const gbx_editor *editor = view->editor;
    g_autoptr(GPtrArray) items = movable_items(editor);
    drag->gesture = gbx_new_gesture();
    gbx_scene_view_gizmo(view, &drag->gizmo);
    drag->keys = g_ptr_array_new_with_free_func(g_free);
    drag->poses = g_array_new(FALSE, FALSE, sizeof(gbx_pose));
    for (guint i = 0; i < items->len; i++) {
        const gbx_item *item = items->pdata[i];
        const gbx_pose pose = gbx_pose_of(item->node);
        g_ptr_array_add(drag->keys, g_strdup(item->key));
        g_array_append_val(drag->poses, pose);
    }
    if (editor->faces.document) drag->vertices = g_array_copy(editor->faces.mesh->vertices);
    if (active_rect(editor->work)) drag->hud_position = active_rect(editor->work)->position;
}

static void move_faces(const gbx_scene_view *view, gbx_gizmo_change *change, const char *label)
{
    const gbx_editor *editor = view->editor;
    const gbx_face_mode *faces = &editor->faces;
    const GArray *start = view->drag.vertices;
    if (!faces->document || start->len != faces->mesh->vertices->len) return;
    g_autofree bool *used = gbx_vertices_of_faces(faces->mesh, faces->selected);
    mat4 local;
    glm_mat4_inv(gbx_edited_matrix(editor), local);
    glm_mat4_mul(local, change->matrix, local);
    glm_mat4_mul(local, gbx_edited_matrix(editor), local);
    if (!isfinite(local[0][0])) return;
    for (guint32 i = 0; i < start->len; i++)
        if (used[i])
            glm_mat4_mulv3(local, g_array_index(start, gbx_polymesh_vertex, i).at, 1,
                           gbx_polymesh_position(faces->mesh, i));
    gbx_commit_mesh(editor->work, faces->document, faces->mesh, label, view->drag.gesture);
}

static void move_actors(const gbx_scene_view *view, gbx_gizmo_change *change, const char *label)
{
    gbx_workspace *work = view->editor->work;
    const gbx_drag *drag = &view->drag;
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    g_autofree gbx_pose *poses = g_new(gbx_pose, drag->keys->len);
    for (guint i = 0; i < drag->keys->len; i++) {
        gbx_item *item = gbx_outline_find(&work->outline, drag->keys->pdata[i]);
        if (!item) continue;
        mat4 parent;
        gbx_parent_matrix(work->scene, item->node, parent);
        poses[items->len] =
            gbx_gizmo_apply(&drag->gizmo, change, g_array_index(drag->poses, gbx_pose, i), parent);
        g_ptr_array_add(items, item);
    }
    if (items->len) gbx_set_poses(work, items, poses, label, drag->gesture);
}

void gbx_move_by_gizmo(gbx_scene_view *view, bool snaps)
{
    static const char *const labels[] = {"Move", "Rotate", "Scale"};
    gbx_drag *drag = &view->drag;
    const gint64 start = gbx_thread_microseconds();
    gbx_gizmo_change change = gbx_gizmo_drag(&drag->gizmo, &view->eye, view->handle, drag->from,
                                             drag->to, snaps ? view->grid : 0);
    g_strlcpy(drag->text, change.text, sizeof drag->text);
    (drag->vertices ? move_faces : move_actors)(view, &change, labels[drag->gizmo.tool]);
    gbx_editor_changed(view->editor);
    view->editor->edit_microseconds = gbx_thread_microseconds() - start;
}

void gbx_move_in_hud(gbx_scene_view *view)
{
    const gbx_drag *drag = &view->drag;
    vec2 scale;
    gbx_hud_scale(view, scale);
    const vec2 position = {(float)gbx_from_fixed(drag->hud_position.x) +
                               roundf((drag->to[0] - drag->from[0]) / scale[0]),
                           (float)gbx_from_fixed(drag->hud_position.y) -
                               roundf((drag->to[1] - drag->from[1]) / scale[1])};
    g_autofree char *json = gbx_numbers_to_json(position, 2);
    GBX_COMMAND(view->editor, gbx_set_actor_value, view->editor->work,
                GBX_NAMES("components", "Rect", "position"), json, drag->gesture);
}
