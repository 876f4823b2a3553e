#include "tools/cook/drawing_cost.h"

/* Below zero if the game does not link that built-in component. */
static gint capacity_of(const gbx_bank *bank, const gbx_scene_pool *pools, const char *name)
{
    for (guint i = 0; i < bank->types->len; i++) {
        const gbx_component_schema *type = bank->types->pdata[i];
        if (type->built_in && g_str_equal(type->name, name)) return pools[i].capacity;
    }
    return -1;
}

static guint bytes_of_views(const gbx_bank *bank, const gbx_scene_pool *pools)
{
    guint viewports = (guint)MAX(0, capacity_of(bank, pools, "Viewport")),
          meshes = (guint)MAX(0, capacity_of(bank, pools, "Mesh"));
    return (gbx_view_capacity(viewports) - 1) *
           (2 * GBX_VIEW_SLOTS * 4 + meshes * GBX_BYTES_PER_MESH_IN_VIEW);
}

guint gbx_drawing_ram_bytes(const gbx_bank *bank, const gbx_scene_pool *pools)
{
    const gbx_settings *settings = &bank->project->settings;
    guint bytes = bytes_of_views(bank, pools);
    if (capacity_of(bank, pools, "ParticleEmitter") >= 0)
        bytes += (settings->particle_budget + 1) * GBX_BYTES_PER_PARTICLE;
    return bytes;
}
