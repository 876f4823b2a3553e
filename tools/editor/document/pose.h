/* An actor's place in its parent, as a scene file gives it. */
#pragma once

#include <cglm/cglm.h>

#include "tools/project/scene.h"

typedef struct {
    vec3 position, rotation, scale;
} gbx_pose;

gbx_pose gbx_pose_of(const gbx_scene_node *node);
void gbx_pose_rotation(const gbx_pose *pose, mat4 rotation);

/** Shear is lost. */
gbx_pose gbx_pose_from_matrix(mat4 matrix);

/** The nearest that a scene file takes. */
gbx_pose gbx_pose_within_limits(gbx_pose pose, gbx_root root);

/** From a node's parent's space to the world's. */
void gbx_parent_matrix(const gbx_scene *scene, const gbx_scene_node *node, mat4 matrix);

/** As people write it, with no more digits than the console can tell apart. */
char *gbx_numbers_to_json(const float *parts, guint count);
