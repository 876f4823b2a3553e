#include "runtime/render/mesh/object_hooks.h"

const gbx_mesh_header *(*gbx_shape_of)(const struct gbx_actor_slot *actor,
                                       const gbx_mesh_header *mesh);

static gbx_object_hook *hooks[GBX_OBJECT_STEP_COUNT];

static GBX_HOT("1_hooks") bool run_hooks(gbx_object *object)
{
    if (!object->mesh) return false;
    for (int step = 0; step < GBX_OBJECT_STEP_COUNT; step++)
        if (hooks[step] && !hooks[step](object)) return false;
    return true;
}

void gbx_hook_objects(gbx_object_step step, gbx_object_hook *hook)
{
    hooks[step] = hook;
    gbx_run_object_hooks = run_hooks;
}
