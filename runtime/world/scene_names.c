/* Scenes by name and by index. */
#include <greybox/scene.h>

#include "formats/scene.h"
#include "runtime/core/bank.h"
#include "runtime/core/code_layout.h"

GBX_PREFER_SMALL_CODE

static const char *name_of(gbx_scene_id scene)
{
    const gbx_scene_header *header = gbx_entry(scene.id, GBX_ENTRY_SCENE);
    return gbx_at(header, header->name_at);
}

gbx_scene_id gbx_scene_at(uint32_t index)
{
    return (gbx_scene_id){index < gbx_scene_count() ? (uint16_t)(GBX_ID_FIRST_SCENE + index) : 0};
}

gbx_scene_id gbx_scene_named(const char *name)
{
    uint32_t index = 0;
    while (index < gbx_scene_count() && __builtin_strcmp(name_of(gbx_scene_at(index)), name) != 0)
        index++;
    return gbx_scene_at(index);
}

uint32_t gbx_scene_index(void)
{
    return gbx_current_scene().id - (uint32_t)GBX_ID_FIRST_SCENE;
}

const char *gbx_scene_name(void)
{
    return name_of(gbx_current_scene());
}
