#include "tools/build/mesh_systems.h"

#include "formats/mesh.h"

void gbx_add_mesh_systems(gbx_usage *usage, const gbx_bank *bank)
{
    if (!gbx_uses_system(usage, "gbx_mesh_system")) return;
    for (guint id = 0; id < bank->entries->len; id++) {
        if (((const gbx_cooked_entry *)bank->entries->pdata[id])->kind != GBX_ENTRY_MESH) continue;
        const gbx_mesh_header *mesh = gbx_bank_entry_data(bank, id);
        if (mesh->coarser_at) gbx_use_system(usage, "gbx_mesh_levels_system");
    }
}
