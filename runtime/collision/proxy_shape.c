/* From a collider's settings, its model and its actor to a shape in the world. */
#include <greybox/log.h>
#include <greybox/mesh.h>

#include "formats/bank.h"
#include "runtime/collision/proxy.h"

enum { LEAST_HALF = GBX_FX(0.002) };

const gbx_model_shape *gbx_model_shape_of(gbx_model model)
{
    const gbx_collision_header *scene = gbx_collision.scene;
    const gbx_model_shape *shapes = gbx_at(scene, scene->shapes_at);
    for (uint32_t i = 0; i < scene->shape_count; i++)
        if (shapes[i].model == model.id) return &shapes[i];
    return NULL;
}

/* Weak, so that a world with nothing to draw needs no renderer. */
extern gbx_component_type gbx_mesh_type __attribute__((weak));

static const gbx_model_shape *model_shape_for(const gbx_proxy *proxy)
{
    static const gbx_model_shape metre = {.half_size = {GBX_ONE / 2, GBX_ONE / 2, GBX_ONE / 2}};
    gbx_model model = proxy->settings->model;
    gbx_component_slot *mesh = gbx_component_on(proxy->owner, &gbx_mesh_type);
    if (!model.id && mesh) model = ((const gbx_mesh *)gbx_component_fields(mesh))->model;
    const gbx_model_shape *shape = gbx_model_shape_of(model);
    return shape ? shape : &metre;
}

static void measure_box(gbx_proxy *proxy)
{
    gbx_vec3 size = proxy->settings->size, *half = &proxy->own_half;
    if (size.x && size.y && size.z) proxy->own_center = (gbx_vec3){0};
    if (size.x) half->x = size.x / 2;
    if (size.y) half->y = size.y / 2;
    if (size.z) half->z = size.z / 2;
    /* A flat floor gets some depth, and keeps its surface. */
    if (half->y == 0) {
        half->y = GBX_FX(0.125);
        proxy->own_center.y -= half->y;
    }
}

static void measure_round(gbx_proxy *proxy)
{
    const gbx_collider *settings = proxy->settings;
    gbx_vec3 half =
        gbx_is_zero(settings->size) ? proxy->own_half : gbx_shifted_down(settings->size, 1);
    bool is_sphere = settings->shape == GBX_SHAPE_SPHERE;
    int32_t radius = is_sphere ? gbx_largest_part(half) : gbx_max(half.x, half.z);
    if (settings->radius) radius = settings->radius;
    if (settings->height) half.y = settings->height / 2;
    if (!gbx_is_zero(settings->size) || (settings->radius && (is_sphere || settings->height)))
        proxy->own_center = (gbx_vec3){0};
    proxy->own_half = (gbx_vec3){radius, is_sphere ? radius : half.y, radius};
    proxy->shape.form = GBX_FORM_ROUND;
}

static void measure_hull(gbx_proxy *proxy, const gbx_model_shape *model)
{
    GBX_ASSERT(model->hull_at, "\"%s\" has no convex hull; give it a model that is not flat",
               proxy->owner->name);
    proxy->shape.form = GBX_FORM_HULL;
    proxy->shape.hull = gbx_at(model, model->hull_at);
    proxy->own_center = proxy->shape.hull->center;
}

void gbx_proxy_measure(gbx_proxy *proxy)
{
    const gbx_model_shape *model = model_shape_for(proxy);
    proxy->shape.form = GBX_FORM_BOX;
    proxy->own_center = model->center;
    proxy->own_half = model->half_size;
    switch (proxy->settings->shape) {
    case GBX_SHAPE_SPHERE:
    case GBX_SHAPE_CAPSULE: measure_round(proxy); break;
    case GBX_SHAPE_HULL:
    case GBX_SHAPE_MESH: measure_hull(proxy, model); break;
    default: measure_box(proxy);
    }
    proxy->own_center = gbx_plus(proxy->own_center, proxy->settings->center);
}

/* Under an unevenly scaled parent, the shear is left out. */
static gbx_vec3 undo_any_stretch(gbx_basis *rotation, const gbx_transform *world)
{
    gbx_vec3 scale, unit;
    for (int axis = 0; axis < 3; axis++)
        (&scale.x)[axis] =
            gbx_share(gbx_split_length(&unit, gbx_basis_axis(&world->basis, axis)), world->size);
    gbx_basis_straighten(rotation, &world->basis);
    if (world->flags & GBX_TRANSFORM_MIRRORED) scale.x = -scale.x;
    return scale;
}

/* Gives the actor's rotation in the world, and returns its scale. */
static gbx_vec3 take_apart(gbx_basis *rotation, gbx_actor_slot *actor)
{
    const gbx_transform *world = gbx_actor_world(actor);
    if (!(world->flags & GBX_TRANSFORM_STRETCHED)) {
        *rotation = world->basis;
        return (gbx_vec3){world->size, world->size, world->size};
    }
    /* A squashed basis has lost the precision of its short axes, so they are found afresh. */
    gbx_actor_slot *anchor = actor->trees[GBX_ATTACHMENT].parent;
    if (anchor && anchor->world.flags) return undo_any_stretch(rotation, world);
    gbx_basis_from_euler(rotation, actor->rotation);
    if (!anchor) return actor->scale;
    gbx_basis_multiply(rotation, &anchor->world.basis, rotation);
    return gbx_vec3_scale(actor->scale, anchor->world.size);
}

GBX_INLINE int32_t scaled_half(int32_t half, gbx_fixed scale)
{
    return gbx_max(gbx_abs(gbx_mul(half, scale)), LEAST_HALF);
}

void gbx_proxy_place(gbx_proxy *proxy)
{
    gbx_shape *shape = &proxy->shape;
    gbx_vec3 center = proxy->own_center, half = proxy->own_half;
    if (proxy->flags & GBX_PROXY_CHARACTER) {
        shape->center = gbx_plus(gbx_actor_world(proxy->owner)->position, center);
        shape->half = half;
        return;
    }
    gbx_vec3 scale = take_apart(&shape->rotation, proxy->owner);
    proxy->offset = gbx_scaled(center, scale);
    shape->center = proxy->owner->world.position;
    if (!gbx_is_zero(center))
        shape->center = gbx_plus(shape->center, gbx_basis_apply(&shape->rotation, proxy->offset));

    if (shape->form == GBX_FORM_HULL) {
        shape->half =
            (gbx_vec3){scale.x ? scale.x : 1, scale.y ? scale.y : 1, scale.z ? scale.z : 1};
    } else if (shape->form == GBX_FORM_BOX) {
        shape->half = (gbx_vec3){scaled_half(half.x, scale.x), scaled_half(half.y, scale.y),
                                 scaled_half(half.z, scale.z)};
    } else {
        if (proxy->settings->shape == GBX_SHAPE_SPHERE) scale.x = gbx_largest_part(scale);
        int32_t radius = gbx_max(scaled_half(half.x, scale.x), scaled_half(half.z, scale.z));
        shape->half = (gbx_vec3){radius, gbx_max(radius, scaled_half(half.y, scale.y)), radius};
    }
}
