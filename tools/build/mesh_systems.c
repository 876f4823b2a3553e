#include "tools/build/mesh_systems.h"

#include <greybox/light.h>
#include <greybox/mesh.h>

#include "formats/mesh.h"
#include "formats/scene.h"
#include "tools/base/object_file.h"

#define EFFECTS "gbx_material_effects_system"
#define STRETCHING "gbx_stretched_normals_system"
#define LAMPS "gbx_lamps_system"

static void add_for_actors(gbx_usage *usage, const GPtrArray *scenes, guint most_suns)
{
    for (guint i = 0; i < scenes->len; i++) {
        const GPtrArray *actors = ((const gbx_scene *)scenes->pdata[i])->actors;
        for (guint j = 0, suns = 0; j < actors->len; j++) {
            const gbx_mesh *mesh = gbx_scene_node_built_in(actors->pdata[j], "Mesh");
            const gbx_light *light = gbx_scene_node_built_in(actors->pdata[j], "Light");
            const gbx_vec3 scale = ((const gbx_scene_node *)actors->pdata[j])->scale;
            if (ABS(scale.x) != ABS(scale.y) || ABS(scale.x) != ABS(scale.z))
                gbx_use_system(usage, STRETCHING);
            if (mesh && mesh->blend) gbx_use_system(usage, EFFECTS);
            if (light && light->mode != GBX_LIGHT_BAKED &&
                (light->type == GBX_LIGHT_POINT || ++suns > most_suns))
                gbx_use_system(usage, LAMPS);
        }
    }
}

static void add_for_entries(gbx_usage *usage, const gbx_bank *bank)
{
    for (guint id = 0; id < bank->entries->len; id++) {
        const gbx_cooked_entry *entry = bank->entries->pdata[id];
        if (entry->kind == GBX_ENTRY_SCENE &&
            ((const gbx_scene_header *)gbx_bank_entry_data(bank, id))->probes_at)
            gbx_use_system(usage, LAMPS);
        if (entry->kind != GBX_ENTRY_MESH) continue;
        const gbx_mesh_header *mesh = gbx_bank_entry_data(bank, id);
        if (mesh->texture_count) gbx_use_system(usage, "gbx_texture_system");
        if (mesh->coarser_at) gbx_use_system(usage, "gbx_mesh_levels_system");
        if (mesh->chunk_flags & GBX_CHUNK_HAS_EFFECTS) gbx_use_system(usage, EFFECTS);
    }
}

void gbx_add_mesh_systems(gbx_usage *usage, const gbx_bank *bank, const GPtrArray *scripts)
{
    const bool has_meshes = gbx_uses_system(usage, "gbx_mesh_system");
    if (!has_meshes && !gbx_uses_system(usage, "gbx_light_system")) return;
    /* A script that names a component's type can change any of its fields. */
    if (gbx_any_object_needs(scripts, "gbx_mesh_type")) gbx_use_system(usage, EFFECTS);
    if (gbx_any_object_needs(scripts, "gbx_light_type")) gbx_use_system(usage, LAMPS);
    if (gbx_any_object_needs(scripts, "gbx_set_scale") ||
        gbx_uses_system(usage, "gbx_animation_system"))
        gbx_use_system(usage, STRETCHING);
    add_for_actors(usage, bank->inventory->scenes, 1);
    add_for_actors(usage, bank->inventory->prefabs, 0);
    if (has_meshes) add_for_entries(usage, bank);
}
