/* Where a scene's actors stand when it starts, and what could move them. */
#include <cglm/cglm.h>

#include "tools/base/fixed.h"
#include "tools/project/scene.h"

const gbx_scene_node *gbx_scene_node_anchor(const gbx_scene *scene, const gbx_scene_node *actor)
{
    const gbx_scene_node *parent = actor->parent < 0 ? NULL : scene->actors->pdata[actor->parent];
    return parent && parent->root == actor->root ? parent : NULL;
}

bool gbx_scene_node_is_active(const gbx_scene *scene, const gbx_scene_node *actor)
{
    while (actor->active && actor->parent >= 0) actor = scene->actors->pdata[actor->parent];
    return actor->active;
}

void gbx_scene_node_matrix(const gbx_scene *scene, const gbx_scene_node *actor, float matrix[4][4])
{
    mat4 world = GLM_MAT4_IDENTITY_INIT;
    for (; actor; actor = gbx_scene_node_anchor(scene, actor)) {
        vec3 position, degrees, scale;
        gbx_vector_from_fixed(actor->position, position);
        gbx_vector_from_fixed(actor->rotation, degrees);
        gbx_vector_from_fixed(actor->scale, scale);
        mat4 local;
        glm_translate_make(local, position);
        glm_rotate_y(local, glm_rad(degrees[1]), local);
        glm_rotate_x(local, glm_rad(degrees[0]), local);
        glm_rotate_z(local, glm_rad(degrees[2]), local);
        glm_scale(local, scale);
        glm_mat4_mul(local, world, world);
    }
    memcpy(matrix, world, sizeof world);
}

void gbx_scene_node_stretch(const gbx_scene *scene, const gbx_scene_node *actor, double stretch[3])
{
    float matrix[4][4];
    gbx_scene_node_matrix(scene, actor, matrix);
    /* Turning the actor must not outdate a cache by rounding. */
    for (int axis = 0; axis < 3; axis++)
        stretch[axis] = round(glm_vec3_norm(matrix[axis]) * 1024) / 1024;
}

bool gbx_can_move_its_actor(const gbx_component_schema *type)
{
    static const char *const movers[] = {"Body",  "BoneAttachment", "Character",
                                         "Agent", "FollowCamera",   NULL};
    return type && (!type->built_in || g_strv_contains(movers, type->name));
}

const char *gbx_scene_node_mover(const gbx_scene_node *actor)
{
    for (guint i = 0; i < actor->components->len; i++) {
        const gbx_component *component = actor->components->pdata[i];
        const gbx_schema_property *mass = gbx_component_property(component->type, "mass");
        if (!gbx_can_move_its_actor(component->type)) continue;
        bool stands_still = component->type->built_in
                                ? mass && *(const gint32 *)(component->fields + mass->offset) == 0
                                : actor->is_static;
        if (!stands_still) return component->type->name;
    }
    return NULL;
}
