#include "tools/project/physics.h"

#include <greybox/types.h>

gbx_physics_settings gbx_read_physics(const gbx_reader *outer, const gbx_json *json)
{
    gint32 step_ticks = 1, iterations = 4;
    bool sleeping = true;
    if (gbx_read_object(outer, json, GBX_NAMES("step_ticks", "iterations", "sleeping"))) {
        gbx_reader reader = *outer;
        reader.owner = "physics";
        gbx_read_integer(&reader, gbx_json_member(json, "step_ticks"), 1, 2, &step_ticks);
        gbx_read_integer(&reader, gbx_json_member(json, "iterations"), 1, 64, &iterations);
        gbx_read_boolean(&reader, gbx_json_member(json, "sleeping"), &sleeping);
    }
    return (gbx_physics_settings){GBX_VEC3(0, -9.8, 0), (guint8)step_ticks, (guint8)iterations,
                                  sleeping};
}

void gbx_read_gravity(const gbx_reader *reader, const gbx_json *json,
                      gbx_physics_settings *settings)
{
    const gint32 most = GBX_FX(200);
    gint32 strength;
    if (!json || json->type == GBX_JSON_ARRAY)
        gbx_read_vector(reader, json, -most, most, &settings->gravity);
    else if (gbx_read_fixed(reader, json, 0, most, &strength))
        settings->gravity = (gbx_vec3){0, -strength, 0};
}
