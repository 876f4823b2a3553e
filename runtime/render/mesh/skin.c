/* Poses a mesh into its own vertices and normals, which are then drawn like any others. A vertex
 * that two chunks share goes through the same matrix in both, so no crack can open. */
#include "runtime/anim/animator.h"
#include "runtime/anim/sampling.h"
#include "runtime/psx/system.h"
#include "runtime/render/mesh/object_hooks.h"
#include "runtime/world/components.h"

#define HOT GBX_HOT("6_poses")

/* A bone in the mesh's space; Q12. */
typedef struct {
    gbx_basis matrix;
    gbx_basis turn; /* the same without scale, if the skeleton has any */
    gbx_vec3 position;
} slot;

typedef struct {
    gbx_pose_cursor cursor;
    gbx_bone_sample sample;
    slot slots[GBX_POSE_SLOTS];
} workspace;
_Static_assert(sizeof(workspace) <= GBX_SCRATCHPAD_WORDS * 4, "it lies in the scratchpad");

#define WORK ((workspace *)GBX_SCRATCHPAD)

/** In skin_loops.S. Vertices go through the GTE's rotation and translation, and normals through its
 *  light directions. Returns the end of the runs. */
const gbx_skin_bone *gbx_pose_runs(const gbx_skin_run *runs, uint32_t count,
                                   const gbx_mesh_header *mesh, bool with_normals);

GBX_INLINE int16_t narrow(int32_t part, int bits)
{
    return (int16_t)(bits > GBX_FIXED_BITS ? gbx_round_shift(part, bits - GBX_FIXED_BITS) : part);
}

/* The GTE's rotation times axes with `bits` after the point. The GTE rounds down, which would add
 * up along a chain of bones, so spare bits are worth having. */
GBX_INLINE void compose(gbx_basis *result, const gbx_vec3 axes[3], int bits)
{
#pragma GCC unroll 3
    for (int column = 0; column < 3; column++) {
        gte_set_accumulators(axes[column]);
        GTE_RUN(GTE_ROTATE_ACCUMULATORS);
        gbx_vec3 axis = gte_result();
        result->m[0][column] = narrow(axis.x, bits);
        result->m[1][column] = narrow(axis.y, bits);
        result->m[2][column] = narrow(axis.z, bits);
    }
}

GBX_INLINE void compose_position(slot *own, const slot *parent, gbx_vec3 position)
{
    GTE_SET_MATRIX(GTE_ROTATION, parent->matrix.words);
    gte_set_accumulators(position);
    GTE_RUN(GTE_ROTATE_ACCUMULATORS);
    own->position = gbx_vec3_add(parent->position, gte_result());
}

GBX_INLINE void place_bone(slot *own, const slot *parent, const gbx_bone_sample *sample)
{
    gbx_vec3 axes[3];
    compose_position(own, parent, sample->position);
    gbx_rotation_axes(axes, sample->rotation, GBX_BASIS_BITS);
    compose(&own->matrix, axes, GBX_BASIS_BITS);
}

static __attribute__((noinline)) void compose_scaled(gbx_basis *result, const gbx_vec3 axes[3],
                                                     gbx_vec3 scale)
{
    compose(result,
            (gbx_vec3[]){gbx_vec3_scale(axes[0], scale.x), gbx_vec3_scale(axes[1], scale.y),
                         gbx_vec3_scale(axes[2], scale.z)},
            GBX_FIXED_BITS);
}

static gbx_fixed sign_of(gbx_fixed value)
{
    return value < 0 ? -GBX_ONE : GBX_ONE;
}

static __attribute__((noinline)) void place_scaled_bone(slot *own, const slot *parent,
                                                        const gbx_bone_sample *sample)
{
    gbx_vec3 axes[3], scale = sample->scale;
    compose_position(own, parent, sample->position);
    gbx_rotation_axes(axes, sample->rotation, GBX_FIXED_BITS);
    compose_scaled(&own->matrix, axes, scale);
    GTE_SET_MATRIX(GTE_ROTATION, parent->turn.words);
    compose_scaled(&own->turn, axes,
                   (gbx_vec3){sign_of(scale.x), sign_of(scale.y), sign_of(scale.z)});
}

static HOT __attribute__((noinline)) void pose_mesh(const gbx_mesh_header *mesh,
                                                    const gbx_skeleton *skeleton, bool lit)
{
    const gbx_basis identity = {.words = {GBX_ONE, 0, GBX_ONE, 0, GBX_ONE}};
    WORK->slots[0] = (slot){identity, identity, {0, 0, 0}};
    gbx_seek_pose(&WORK->cursor, skeleton, &skeleton->held);
    const bool is_scaled = skeleton->is_scaled, is_plain = !is_scaled && !WORK->cursor.old_share;
    const gbx_skin_bone *next = gbx_at(mesh, mesh->skin_at);
    for (uint32_t i = 0, count = skeleton->moving_count; i < count; i++) {
        const gbx_skin_bone bone = *next++;
        slot *own = &WORK->slots[bone.slot], *parent = &WORK->slots[bone.parent_slot];
        if (is_plain)
            gbx_sample_track(&WORK->sample, &WORK->cursor.now, i);
        else
            gbx_sample_bone(&WORK->sample, &WORK->cursor, i);
        if (is_scaled)
            place_scaled_bone(own, parent, &WORK->sample);
        else
            place_bone(own, parent, &WORK->sample);
        if (!bone.run_count) continue;
        GTE_SET_MATRIX(GTE_ROTATION, own->matrix.words);
        GTE_SET_MATRIX(GTE_LIGHT_DIRECTIONS, is_scaled ? own->turn.words : own->matrix.words);
        gte_set_translation(own->position.x, own->position.y, own->position.z);
        next = gbx_pose_runs((const gbx_skin_run *)next, bone.run_count, mesh, lit);
    }
}

static bool is_held(const gbx_skeleton *skeleton, const gbx_pose *pose, bool lit)
{
    const gbx_pose *held = &skeleton->held;
    return held->time == pose->time && held->clip == pose->clip &&
           held->old_share == pose->old_share && held->old_clip == pose->old_clip &&
           held->old_time == pose->old_time && skeleton->holds_lit_pose >= lit;
}

static HOT bool pose_object(gbx_object *object)
{
    const gbx_mesh_header *mesh = object->mesh;
    if (!mesh->skeleton_at) return true;
    gbx_skeleton *skeleton = (gbx_skeleton *)gbx_at(mesh, mesh->skeleton_at);
    gbx_component_slot *animator = gbx_component_on(object->actor, &gbx_animator_type);
    gbx_pose pose =
        gbx_animator_drawn_pose(animator ? gbx_component_fields(animator) : NULL, skeleton);
    if (is_held(skeleton, &pose, object->lit) && skeleton->holder == mesh->skeleton_at) return true;
    skeleton->holder = mesh->skeleton_at;
    skeleton->held = pose;
    skeleton->holds_lit_pose = object->lit;
    pose_mesh(mesh, skeleton, object->lit);
    gbx_animation_counters.meshes_posed++;
    gbx_animation_counters.bones_posed += skeleton->moving_count;
    return true;
}

void gbx_skins_start(void)
{
    gbx_hook_objects(GBX_OBJECT_POSE, pose_object);
}
