/* Changing what an actor is attached to. */
#include "runtime/world/actors.h"

static const gbx_transform *frame_of(gbx_actor_slot *anchor)
{
    static const gbx_transform world = {
        .basis.words = {GBX_BASIS_ONE, 0, GBX_BASIS_ONE, 0, GBX_BASIS_ONE}, .size = GBX_ONE};
    return anchor ? gbx_actor_world(anchor) : &world;
}

static gbx_fixed axis_length(const gbx_transform *transform, int axis)
{
    if (!(transform->flags & GBX_TRANSFORM_STRETCHED)) return transform->size;
    int64_t length = gbx_vec3_length(gbx_basis_axis(&transform->basis, axis));
    return (gbx_fixed)((length * transform->size + GBX_BASIS_ONE / 2) >> GBX_BASIS_BITS);
}

/* `along` is a vector's dot product with one of the basis's axes, which may be squashed. */
static gbx_fixed undo_axis(const gbx_transform *frame, int axis, gbx_fixed along)
{
    gbx_fixed length = axis_length(frame, axis);
    if (length == 0) return 0;
    return (gbx_fixed)((int64_t)gbx_div(along, length) * frame->size / length);
}

static gbx_vec3 undo(const gbx_transform *frame, gbx_vec3 vector)
{
    gbx_basis transposed;
    gbx_basis_transpose(&transposed, &frame->basis);
    gbx_vec3 along = gbx_basis_apply(&transposed, vector);
    return (gbx_vec3){undo_axis(frame, 0, along.x), undo_axis(frame, 1, along.y),
                      undo_axis(frame, 2, along.z)};
}

/* Exact unless the result would have to be sheared. */
static void express_in(gbx_actor_slot *slot, const gbx_transform *frame)
{
    const gbx_transform *world = gbx_actor_world(slot);
    slot->position = undo(frame, gbx_vec3_subtract(world->position, frame->position));

    /* With GBX_BASIS_BITS after the point. */
    gbx_vec3 axes[3];
    gbx_fixed scale[3];
    for (int i = 0; i < 3; i++) {
        axes[i] = undo(frame, gbx_vec3_scale(gbx_basis_axis(&world->basis, i), world->size));
        scale[i] = (gbx_vec3_length(axes[i]) + 2) / (GBX_BASIS_ONE / GBX_ONE);
    }
    bool mirrored = (world->flags ^ frame->flags) & GBX_TRANSFORM_MIRRORED;
    slot->scale = (gbx_vec3){mirrored ? -scale[0] : scale[0], scale[1], scale[2]};
    gbx_vec3 z = gbx_vec3_normalize(axes[2]);
    gbx_vec3 x = gbx_vec3_normalize(gbx_vec3_cross(gbx_vec3_normalize(axes[1]), z));
    gbx_mat3 rotation = gbx_mat3_transpose(&(gbx_mat3){{x, gbx_vec3_cross(z, x), z}});
    slot->rotation = gbx_mat3_to_euler(&rotation);
}

static void set_loose(gbx_actor_slot *slot)
{
    gbx_actor_attach(slot, NULL, GBX_KEEP_WORLD);
}

void gbx_actor_attach(gbx_actor_slot *slot, gbx_actor_slot *anchor, gbx_keep keep)
{
    gbx_set_loose = set_loose;
    if (keep == GBX_KEEP_WORLD) {
        express_in(slot, frame_of(anchor));
        gbx_actor_refresh(slot);
    } else {
        gbx_actor_mark(slot, GBX_ACTOR_MOVED | GBX_ACTOR_TURNED);
    }
    gbx_actor_link(GBX_ATTACHMENT, slot, anchor);
}

void gbx_actor_shift(gbx_actor_slot *slot, gbx_vec3 way)
{
    gbx_actor_slot *anchor = slot->trees[GBX_ATTACHMENT].parent;
    if (way.x | way.y | way.z) gbx_move(slot->handle, anchor ? undo(frame_of(anchor), way) : way);
}
