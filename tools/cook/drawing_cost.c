#include "tools/cook/drawing_cost.h"

static guint bytes_of_views(const gbx_bank *bank, const gbx_scene_pool *pools)
{
    guint viewports = (guint)MAX(0, gbx_pool_capacity(bank, pools, "Viewport")),
          meshes = (guint)MAX(0, gbx_pool_capacity(bank, pools, "Mesh"));
    return (gbx_view_capacity(viewports) - 1) *
           (2 * GBX_VIEW_SLOTS * 4 + meshes * GBX_BYTES_PER_MESH_IN_VIEW);
}

/* It keeps a copy of its components' fields. */
static guint bytes_of_hud(const gbx_bank *bank, const gbx_scene_pool *pools)
{
    static const char *const parts[] = {"Canvas", "Rect", "Image",  "ProgressBar",
                                        "Text",   "List", "Button", NULL};
    const gbx_hud_budget budget = bank->project->settings.hud;
    gint boxes = gbx_pool_capacity(bank, pools, "Canvas") + gbx_pool_capacity(bank, pools, "Rect");
    if (boxes < 0) return 0;
    guint bytes = 2 * gbx_hud_packet_bytes(budget) +
                  gbx_hud_node_capacity(budget, (guint)boxes) * GBX_BYTES_PER_HUD_NODE;
    for (guint i = 0; i < bank->types->len; i++) {
        const gbx_component_schema *type = bank->types->pdata[i];
        if (type->built_in && g_strv_contains(parts, type->name))
            bytes += pools[i].capacity * (type->size + 4);
    }
    return bytes;
}

guint gbx_drawing_ram_bytes(const gbx_bank *bank, const gbx_scene_pool *pools)
{
    const gbx_settings *settings = &bank->project->settings;
    guint bytes = bytes_of_views(bank, pools) + bytes_of_hud(bank, pools);
    if (gbx_pool_capacity(bank, pools, "ParticleEmitter") >= 0)
        bytes += (settings->particle_budget + 1) * GBX_BYTES_PER_PARTICLE;
    return bytes;
}
