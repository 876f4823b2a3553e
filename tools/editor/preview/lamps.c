#include "tools/editor/preview/lamps.h"

static gbx_lamp lamp_of(gbx_bake_light light, gint32 priority)
{
    gbx_lamp lamp;
    glm_vec4(light.place, light.range, lamp.place);
    glm_vec4(light.color, (float)priority, lamp.color);
    return lamp;
}

gbx_lamps gbx_lamps_of(const gbx_scene *scene)
{
    const gbx_color ambient = scene->lighting.ambient;
    gbx_lamps lamps = {.baked = g_array_new(FALSE, FALSE, sizeof(gbx_lamp)),
                       .realtime = g_array_new(FALSE, FALSE, sizeof(gbx_lamp))};
    glm_vec3_divs((vec3){ambient.r, ambient.g, ambient.b}, 255, lamps.ambient);
    for (guint i = 0; i < scene->actors->len; i++) {
        const gbx_scene_node *actor = scene->actors->pdata[i];
        const gbx_light *light = gbx_scene_node_built_in(actor, "Light");
        if (!light || !light->enabled || !gbx_scene_node_is_active(scene, actor)) continue;
        const bool is_point = light->type == GBX_LIGHT_POINT;
        if (is_point && light->range == 0) continue;
        const gbx_lamp lamp = lamp_of(gbx_light_of(scene, actor, light), light->priority);
        if (light->mode != GBX_LIGHT_REALTIME && lamps.baked->len < GBX_MAX_LIGHTS)
            g_array_append_val(lamps.baked, lamp);
        if (light->mode != GBX_LIGHT_BAKED && (!is_point || scene->lighting.point_lights))
            g_array_append_val(lamps.realtime, lamp);
    }
    /* A prefab is shown alone, and would be dark. */
    const gbx_lamp work_light = {{-0.37F, 0.74F, -0.56F, 0}, {0.9F, 0.9F, 0.9F, -FLT_MAX}};
    if (scene->is_prefab) {
        glm_vec3_broadcast(0.3F, lamps.ambient);
        g_array_append_val(lamps.realtime, work_light);
    }
    return lamps;
}

void gbx_lamps_clear(gbx_lamps *lamps)
{
    g_clear_pointer(&lamps->baked, g_array_unref);
    g_clear_pointer(&lamps->realtime, g_array_unref);
}

void gbx_lamps_choose(const gbx_lamps *lamps, vec3 center, gbx_lamp chosen[2])
{
    chosen[0] = chosen[1] = (gbx_lamp){.color = {0, 0, 0, -INFINITY}};
    for (guint i = 0; i < lamps->realtime->len; i++) {
        gbx_lamp lamp = g_array_index(lamps->realtime, gbx_lamp, i);
        const gbx_bake_light light = {{lamp.place[0], lamp.place[1], lamp.place[2]},
                                      .range = lamp.place[3]};
        float distance;
        glm_vec3_scale(lamp.color, gbx_light_reach(&light, center, lamp.place, &distance),
                       lamp.color);
        lamp.place[3] = 0;
        gbx_lamp *best = &chosen[light.range > 0];
        const float strength = glm_vec3_max(lamp.color);
        if (strength > 0 &&
            (lamp.color[3] > best->color[3] ||
             (lamp.color[3] == best->color[3] && strength > glm_vec3_max(best->color))))
            *best = lamp;
    }
}
