#include <greybox/body_shadows.h>
#include <greybox/light.h>

#include "runtime/collision/queries.h"
#include "runtime/core/system.h"
#include "runtime/physics/rigid.h"
#include "runtime/render/blob_shadow.h"

GBX_DEFINE(gbx_body_shadows, .roots = GBX_ON_3D, .needs = "Light");

static void cast_shadow(const gbx_body_shadows *settings, const gbx_rigid *rigid, gbx_vec3 from,
                        gbx_vec3 unit)
{
    gbx_filter filter = gbx_filter_of(rigid->proxy);
    gbx_vec3 way = gbx_times(unit, settings->max_distance);
    gbx_first_hit first;
    filter.immovable_only = true;
    gbx_first_on_ray(&first, &filter, &from, &way);
    if (!first.proxy || first.cast.normal.y < GBX_UNIT / 4) return;

    /* The blob is put just high enough to count as airborne, so that it finds the same floor. */
    gbx_vec3 size = gbx_minus(rigid->proxy->bounds.max, rigid->proxy->bounds.min), at = first.point;
    gbx_fixed radius = (size.x + size.z) / 3,
              lift = gbx_clamp(from.y - at.y, 0, 2 * radius + GBX_FX(0.05));
    gbx_blob_shadow blob = {
        .radius = radius,
        .strength = gbx_fraction_of(GBX_WHOLE - first.cast.fraction, settings->strength),
        .max_distance = 16 * radius};
    gbx_draw_blob_shadow((gbx_vec3){at.x, at.y + lift, at.z}, &blob);
}

static void cast_shadows(const gbx_body_shadows *settings)
{
    gbx_actor_slot *lamp = gbx_component_owner(settings);
    bool is_point = gbx_get(lamp->handle, gbx_light)->type == GBX_LIGHT_POINT;
    gbx_vec3 unit;
    gbx_split_length(&unit, gbx_basis_axis(&lamp->world.basis, 2));
    GBX_EACH_RIGID (rigid) {
        if (rigid->state == GBX_RIGID_OFF || (rigid->touching && !settings->resting)) continue;
        const gbx_proxy *proxy = rigid->proxy;
        if (!((uint32_t)settings->mask >> (proxy->settings->layer & 31) & 1)) continue;
        gbx_vec3 from = gbx_transform_point(&proxy->owner->world, proxy->own_center);
        if (is_point) gbx_split_length(&unit, gbx_minus(from, lamp->world.position));
        cast_shadow(settings, rigid, from, unit);
    }
}

static void draw(void)
{
    GBX_EACH (gbx_body_shadows, settings)
        if (settings->enabled && gbx_component_is_active(settings)) cast_shadows(settings);
}

const gbx_system gbx_body_shadows_system = {
    .name = "body_shadows", .draw = draw, .in_each_view = true};
