/* Logs its arrays and references. */
#include <greybox/greybox.h>

#define Carrier_FIELDS(PROP, STATE)                          \
    PROP(array(int, 3), numbers, GBX_LIST(4, 5), .max = 9)   \
    PROP(array(vec3, 2), route, GBX_LIST(GBX_VEC3(0, 2, 0))) \
    PROP(array(actor, 2), friends, GBX_NONE)                 \
    PROP(prefab, drops, GBX_NONE)                            \
    PROP(scene, next, GBX_NONE)
GBX_COMPONENT(Carrier);

static void carrier_begin(Carrier *carrier, gbx_actor self)
{
    int32_t sum = 0;
    for (uint32_t i = 0; i < carrier->numbers.count; i++) sum += carrier->numbers.items[i];
    gbx_actor last = carrier->friends.items[1];
    gbx_log("%s %d %s %s/%s %d %d", gbx_name(self), (int)sum, GBX_SHOW(carrier->route.items[0].y),
            gbx_name(gbx_parent(last)), gbx_name(last), carrier->next.id == gbx_scene_at(1).id,
            gbx_has_tag(self, "loot"));
    gbx_spawn_prefab(carrier->drops, self);
}

GBX_DEFINE(Carrier, .begin = carrier_begin, .roots = GBX_ON_3D, .needs = "Mesh");
