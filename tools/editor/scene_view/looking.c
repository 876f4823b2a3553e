/* Commands that place the Scene view's eye. */
#include <greybox/camera.h>

#include "tools/base/fixed.h"
#include "tools/editor/scene_view/scene_view.h"

#define USUAL_FOV 50.0F

/* False if it is empty. */
static bool find_box(const gbx_editor *editor, bool selected, bool meshes_only, vec3 box[2])
{
    glm_aabb_invalidate(box);
    GBX_EACH_ITEM (item, &editor->work->outline) {
        const gbx_prop *prop = &editor->stage->props[item->index];
        if (!prop->is_on_stage || (meshes_only && !prop->look) ||
            (selected && !gbx_item_is_in_selection(item)))
            continue;
        vec3 own[2];
        gbx_prop_box(prop, own);
        glm_aabb_merge(box, own, box);
    }
    return glm_aabb_isvalid(box);
}

static void frame(gbx_scene_view *view, bool selected)
{
    vec3 box[2];
    if (find_box(view->editor, selected, true, box) || find_box(view->editor, selected, false, box))
        gbx_eye_frame(&view->eye, box);
}

static const gbx_camera *camera_of(const gbx_item *item)
{
    return item ? gbx_scene_node_built_in(item->node, "Camera") : NULL;
}

/* The selected camera, or else the one that gives the game's view. */
static bool stand_at_camera(gbx_scene_view *view)
{
    const gbx_editor *editor = view->editor;
    const gbx_item *chosen = NULL, *active = gbx_workspace_active(editor->work);
    GBX_EACH_ITEM (item, &editor->work->outline)
        if (camera_of(item) && editor->stage->props[item->index].is_active &&
            (!chosen || camera_of(item)->priority > camera_of(chosen)->priority))
            chosen = item;
    if (camera_of(active)) chosen = active;
    if (!chosen) return false;
    view->eye.fov = (float)gbx_from_fixed(camera_of(chosen)->fov);
    gbx_eye_stand_at(&view->eye, editor->stage->props[chosen->index].matrix);
    return true;
}

void gbx_scene_view_look(gbx_scene_view *view, gbx_look_at look)
{
    gbx_eye *eye = &view->eye;
    eye->fov = USUAL_FOV;
    if (look == GBX_LOOK_AT_SELECTION || look == GBX_LOOK_AT_ALL) {
        frame(view, look == GBX_LOOK_AT_SELECTION && view->editor->work->selection->len);
    } else if (look == GBX_LOOK_FROM_CAMERA) {
        if (!stand_at_camera(view)) gbx_editor_tell(view->editor, true, "The scene has no camera");
    } else {
        /* In 2D, x runs to the right. */
        const float front = view->editor->stage->root == GBX_ROOT_2D ? 180 : 0;
        eye->yaw = look == GBX_LOOK_FROM_SIDE ? -90 : front;
        eye->pitch = look == GBX_LOOK_FROM_TOP ? 90 : 0;
    }
}

void gbx_scene_view_look_first(gbx_scene_view *view)
{
    const float aside = 30, above = 28, closer = 0.7F;
    view->eye.yaw = 0;
    stand_at_camera(view);
    view->eye = (gbx_eye){{0},       view->eye.yaw + aside, above,           8,
                          USUAL_FOV, view->eye.width,       view->eye.height};
    if (view->editor->stage->root == GBX_ROOT_2D) gbx_scene_view_look(view, GBX_LOOK_FROM_FRONT);
    frame(view, false);
    view->eye.distance = MAX(view->eye.distance * closer, 4);
}
