/* Finding an actor's components, and their values. */
#include "tools/base/text.h"
#include "tools/project/scene.h"

const gbx_component *gbx_scene_node_component(const gbx_scene_node *actor, const char *name)
{
    for (guint i = 0; i < actor->components->len; i++) {
        const gbx_component *component = actor->components->pdata[i];
        if (gbx_same_name(component->type->name, name)) return component;
    }
    return NULL;
}

bool gbx_is_built_in(const gbx_component_schema *type, const char *name)
{
    return type->built_in && g_str_equal(type->name, name);
}

const gbx_component *gbx_built_in_component(const gbx_scene_node *actor, const char *name)
{
    for (guint i = 0; i < actor->components->len; i++) {
        const gbx_component *component = actor->components->pdata[i];
        if (gbx_is_built_in(component->type, name)) return component;
    }
    return NULL;
}

const char *gbx_component_text(const gbx_component *component, const char *property)
{
    return (const char *)component->fields +
           gbx_component_property(component->type, property)->offset;
}

const gbx_reference *gbx_component_reference(const gbx_component *component, const char *property)
{
    for (guint i = component ? component->references->len : 0; i-- > 0;) {
        const gbx_reference *reference = &g_array_index(component->references, gbx_reference, i);
        if (g_str_equal(reference->property->name, property)) return reference;
    }
    return NULL;
}

const void *gbx_scene_node_built_in(const gbx_scene_node *actor, const char *name)
{
    const gbx_component *component = gbx_built_in_component(actor, name);
    return component ? component->fields : NULL;
}

const gbx_reference *gbx_scene_node_model(const gbx_scene_node *actor, const char *name)
{
    return gbx_component_reference(gbx_built_in_component(actor, name), "model");
}

bool gbx_is_scenery(const gbx_scene_node *actor)
{
    for (guint i = 0; i < actor->components->len; i++) {
        const gbx_component_schema *type = ((gbx_component *)actor->components->pdata[i])->type;
        if (!gbx_is_built_in(type, "Mesh") && !gbx_is_built_in(type, "Collider")) return false;
    }
    return actor->is_static;
}
