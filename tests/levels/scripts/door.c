#include <greybox/greybox.h>

#define Door_FIELDS(PROP, STATE)                                     \
    PROP(fixed, speed, GBX_FX(1.5), .max = GBX_FX(8), .was = "rate") \
    PROP(actor, lamp, GBX_NONE)                                      \
    PROP(color, tint, GBX_WHITE)                                     \
    PROP(vec3, slide, GBX_VEC3(0, 0, 0))                             \
    PROP(model, wreck, GBX_NONE)
GBX_COMPONENT(Door);
GBX_DEFINE(Door);

/* Logs a line of JSON for every component that a level can make. */
#define Census_FIELDS(PROP, STATE) STATE(int unused)
GBX_COMPONENT(Census);

#define COLOR(color) (color).r, (color).g, (color).b
#define OWNER(component) gbx_name(gbx_owner(component))

static void census_begin(Census *census, gbx_actor self)
{
    (void)census;
    (void)self;
    GBX_EACH (Door, door)
        gbx_log("[\"%s.Door\", {\"speed\": %s, \"lamp\": \"%s/%s\", \"tint\": [%d, %d, %d], "
                "\"slide\": %s, \"wreck\": %d}]",
                OWNER(door), GBX_SHOW(door->speed), gbx_name(gbx_parent(door->lamp)),
                gbx_name(door->lamp), COLOR(door->tint), GBX_SHOW(door->slide.z), door->wreck.id);
    GBX_EACH (gbx_light, light)
        gbx_log("[\"%s.Light\", {\"type\": %d, \"intensity\": %s, \"range\": %s, "
                "\"color\": [%d, %d, %d]}]",
                OWNER(light), light->type, GBX_SHOW(light->intensity), GBX_SHOW(light->range),
                COLOR(light->color));
    GBX_EACH (gbx_camera, camera)
        gbx_log("[\"%s.Camera\", {\"fov\": %s, \"near\": %s, \"far\": %s, \"active\": %d}]",
                OWNER(camera), GBX_SHOW(camera->fov), GBX_SHOW(camera->near), GBX_SHOW(camera->far),
                gbx_same_actor(gbx_owner(camera), gbx_active_camera()));
    GBX_EACH (gbx_mesh, mesh)
        gbx_log("[\"%s.Mesh\", {\"model\": %d, \"baked\": %d, \"height\": %s}]", OWNER(mesh),
                mesh->model.id, mesh->lighting == GBX_LIGHTING_BAKED,
                GBX_SHOW(gbx_scale(gbx_owner(mesh)).y));
}

GBX_DEFINE(Census, .begin = census_begin);
