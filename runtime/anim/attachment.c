/* Actors that follow bones. */
#include "runtime/anim/animator.h"
#include "runtime/anim/bones.h"
#include "runtime/anim/playback.h"
#include "runtime/core/system.h"
#include "runtime/world/components.h"

/* `bone` is a guess, and then the bone's number. */
static bool place(gbx_animator *animator, const char *name, uint32_t *bone, gbx_bone_place *found)
{
    const gbx_skeleton *skeleton = animator ? gbx_animator_skeleton(animator) : NULL;
    if (!skeleton || animator->motion.id) return false;
    *bone = gbx_find_bone(skeleton, name, *bone);
    if (*bone == GBX_NO_BONE) return false;
    gbx_pose pose = gbx_playback_pose(&animator->playback, skeleton, 0);
    *found = gbx_place_bone(skeleton, &pose, *bone);
    return true;
}

bool gbx_bone_position(gbx_animator *animator, const char *bone, gbx_vec3 *position)
{
    gbx_bone_place found;
    if (!place(animator, bone, &(uint32_t){0}, &found)) return false;
    *position = gbx_to_world(gbx_owner(animator), found.position);
    return true;
}

static bool follow(gbx_bone_attachment *attachment, gbx_actor self)
{
    gbx_actor target = attachment->target.generation ? attachment->target : gbx_parent(self);
    gbx_bone_place bone;
    if (!place(gbx_get(target, gbx_animator), attachment->bone, &attachment->found_bone, &bone))
        return false;
    if (!gbx_same_actor(gbx_attached_to(self), target) && !gbx_attach(self, target, GBX_KEEP_LOCAL))
        return false;
    gbx_set_position(
        self, gbx_vec3_add(bone.position, gbx_basis_apply(&bone.rotation, attachment->offset)));
    if (attachment->turn.x | attachment->turn.y | attachment->turn.z) {
        gbx_basis turn;
        gbx_basis_from_euler(&turn, attachment->turn);
        gbx_basis_multiply(&bone.rotation, &bone.rotation, &turn);
    }
    gbx_set_rotation(self, gbx_basis_to_degrees(&bone.rotation));
    return true;
}

bool gbx_hold_to_bone(gbx_bone_attachment *attachment, gbx_actor target, const char *bone)
{
    if (!attachment) return false;
    attachment->target = target;
    attachment->offset = attachment->turn = (gbx_vec3){0};
    attachment->has_offset = true;
    gbx_format(attachment->bone, sizeof attachment->bone, "%s", bone);
    return follow(attachment, gbx_owner(attachment));
}

static void begin(gbx_bone_attachment *attachment, gbx_actor self)
{
    if (!attachment->has_offset) {
        attachment->offset = gbx_position(self);
        attachment->turn = gbx_rotation(self);
        attachment->has_offset = true;
    }
    follow(attachment, self);
}

GBX_DEFINE(gbx_bone_attachment, .roots = GBX_ON_3D, .begin = begin);

static void follow_all(void)
{
    GBX_EACH (gbx_bone_attachment, attachment)
        if (gbx_component_is_active(attachment)) follow(attachment, gbx_owner(attachment));
}

const gbx_system gbx_attachment_system = {.name = "attachment",
                                          .tick = {[GBX_PHASE_LATE] = follow_all}};
