#include <greybox/budget.h>
#include <greybox/scene.h>

#include "runtime/app/game.h"
#include "runtime/world/components.h"

gbx_use gbx_ram_use(void)
{
    return (gbx_use){GBX_RAM_BYTES - gbx_free_ram(), GBX_RAM_BYTES};
}

gbx_use gbx_vram_use(void)
{
    const gbx_scene_memory *scene = &gbx_scene_memories[gbx_scene_index()];
    return (gbx_use){scene->vram_bytes, scene->vram_limit};
}

gbx_use gbx_sound_ram_use(void)
{
    const gbx_scene_memory *scene = &gbx_scene_memories[gbx_scene_index()];
    return (gbx_use){scene->sound_ram_bytes, scene->sound_ram_limit};
}

gbx_use gbx_actor_use(void)
{
    return (gbx_use){gbx_actors.count, gbx_actors.capacity};
}

gbx_use gbx_component_use(const gbx_component_type *type)
{
    return (gbx_use){type->pool->count, type->pool->capacity};
}
