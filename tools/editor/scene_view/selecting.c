/* What a click or a box in the Scene view selects. */
#include "tools/editor/scene_view/scene_view.h"

static gint32 face_at(const gbx_scene_view *view, const vec2 pixel)
{
    const gbx_polymesh *mesh = view->editor->faces.mesh;
    const gbx_ray in_world = gbx_eye_ray(&view->eye, pixel),
                  ray = gbx_ray_in_space_of(&in_world, gbx_edited_matrix(view->editor));
    gint32 found = -1;
    float nearest = FLT_MAX;
    for (guint i = 0; i < mesh->faces->len; i++) {
        g_autoptr(GArray) corners = gbx_polymesh_triangles(mesh, gbx_polymesh_face_at(mesh, i));
        for (guint j = 0; j < corners->len; j += 3) {
            const guint32 *at = &g_array_index(corners, guint32, j);
            const float distance = gbx_ray_to_triangle(&ray, gbx_polymesh_position(mesh, at[0]),
                                                       gbx_polymesh_position(mesh, at[1]),
                                                       gbx_polymesh_position(mesh, at[2]));
            if (distance >= nearest) continue;
            nearest = distance;
            found = (gint32)i;
        }
    }
    return found;
}

/* A prefab's parts stand for the whole of it. */
static const gbx_item *whole_of(const gbx_item *item)
{
    while (item && item->parent && item->origin == GBX_ORIGIN_PREFAB) item = item->parent;
    return item;
}

static const gbx_item *item_at(gbx_scene_view *view, const vec2 pixel)
{
    const gbx_editor *editor = view->editor;
    const gbx_item *item = gbx_hud_item_at(view, pixel);
    if (!item) item = gbx_pick_helper(&editor->work->outline, editor->stage, &view->eye, pixel);
    if (item) return item;
    const gbx_ray ray = gbx_eye_ray(&view->eye, pixel);
    vec3 hit;
    const gint32 prop = gbx_stage_pick(editor->stage, &view->eye, &ray, hit);
    return prop < 0 ? NULL : &editor->work->outline.items[prop];
}

void gbx_scene_view_click(gbx_scene_view *view, const vec2 pixel, bool toggles, bool twice)
{
    gbx_editor *editor = view->editor;
    if (editor->faces.document)
        gbx_face_mode_select(editor, face_at(view, pixel), toggles, twice);
    else
        gbx_workspace_select_item(editor->work, whole_of(item_at(view, pixel)), toggles);
}

static bool is_in_box(const gbx_scene_view *view, vec3 point, const vec2 from, const vec2 to)
{
    vec2 pixel;
    return gbx_eye_project(&view->eye, point, pixel) &&
           (pixel[0] < from[0]) != (pixel[0] < to[0]) && (pixel[1] < from[1]) != (pixel[1] < to[1]);
}

static void select_faces(const gbx_scene_view *view, const vec2 from, const vec2 to, bool adds)
{
    const gbx_face_mode *faces = &view->editor->faces;
    if (!adds) g_hash_table_remove_all(faces->selected);
    for (guint i = 0; i < faces->mesh->faces->len; i++) {
        const gbx_polymesh_face *face = gbx_polymesh_face_at(faces->mesh, i);
        vec3 middle = {0};
        for (guint j = 0; j < face->corners->len; j++)
            glm_vec3_muladds(gbx_polymesh_position(faces->mesh, gbx_face_vertex(face, j)),
                             1 / (float)face->corners->len, middle);
        glm_mat4_mulv3(gbx_edited_matrix(view->editor), middle, 1, middle);
        if (is_in_box(view, middle, from, to))
            g_hash_table_add(faces->selected, GUINT_TO_POINTER(i));
    }
}

void gbx_scene_view_select_box(gbx_scene_view *view, const vec2 from, const vec2 to, bool adds)
{
    const gbx_editor *editor = view->editor;
    if (editor->faces.document) {
        select_faces(view, from, to, adds);
        return;
    }
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    GBX_EACH_ITEM (item, &editor->work->outline) {
        const gbx_prop *prop = &editor->stage->props[item->index];
        vec3 box[2], middle;
        vec2 icon;
        gbx_prop_box(prop, box);
        glm_aabb_center(box, middle);
        const bool shows =
            (prop->look && prop->is_active) || gbx_icon_place(item, prop, &view->eye, icon);
        if (((adds && item->selected) || (shows && is_in_box(view, middle, from, to))) &&
            g_hash_table_add(taken, (gpointer)whole_of(item)))
            g_ptr_array_add(keys, whole_of(item)->key);
    }
    gbx_workspace_select(editor->work, keys);
}
