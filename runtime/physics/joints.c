#include "runtime/physics/joints.h"

#include <greybox/joint.h>

#include "runtime/core/system.h"
#include "runtime/physics/block.h"

/* A point and a direction that are fixed to an actor, or to the world. */
typedef struct {
    gbx_actor actor;
    gbx_vec3 own_point, own_axis;
    gbx_vec3 point, axis; /* in the world, as of this step */
    gbx_vec3 way;         /* of the point since the last step */
    gbx_rigid *rigid;
} end;

typedef struct {
    gbx_block block;
    gbx_matrix mass;
    gbx_vec3 speeds; /* that would ease its error away */
    gbx_vec3 impulses;
} constraint;

typedef struct {
    end ends[2]; /* the first has a body, if either does */
    bool begun, holding, running;
    bool collide; /* as last seen */
    gbx_ends moving;
    constraint sliding, turning;
} link;

static link *links;

#ifdef __mips__
_Static_assert(sizeof(link) <= GBX_BYTES_PER_JOINT, "the build's RAM check must know");
#endif

enum { EASING_SHIFT = 2, MOST_ERROR = GBX_FX(0.25) };

static link *link_of(const gbx_joint *joint)
{
    return &links[gbx_component_slot_of(joint)->index];
}

static void frame_of(gbx_actor actor, gbx_vec3 *position, gbx_basis *rotation)
{
    gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    *position = slot ? gbx_actor_world(slot)->position : (gbx_vec3){0};
    *rotation = GBX_BASIS_IDENTITY;
    if (slot) gbx_transform_rotation(rotation, &slot->world);
}

static end fix_to(gbx_actor actor, gbx_vec3 point, gbx_vec3 axis)
{
    gbx_vec3 position;
    gbx_basis back;
    frame_of(actor, &position, &back);
    gbx_basis_transpose(&back, &back);
    return (end){actor, gbx_basis_apply(&back, gbx_minus(point, position)),
                 gbx_basis_apply(&back, axis), point, axis};
}

static void joint_begin(gbx_joint *joint, gbx_actor self)
{
    gbx_actor body = joint->body.generation ? joint->body : self;
    GBX_ASSERT(gbx_get(body, gbx_body) || !gbx_alive(body),
               "the Joint on \"%s\" has no body; add a Body there, or set Joint.body",
               gbx_name(self));
    gbx_vec3 point = gbx_to_world(self, joint->anchor), far_point = point, position, axis;
    gbx_basis rotation;
    frame_of(self, &position, &rotation);
    gbx_split_length(&axis, gbx_basis_apply(&rotation, joint->axis));
    if (joint->type == GBX_JOINT_ROPE) {
        far_point = joint->other.generation ? gbx_to_world(joint->other, joint->other_anchor)
                                            : joint->other_anchor;
        if (joint->length == 0) joint->length = gbx_vec3_distance(point, far_point);
    }
    *link_of(joint) = (link){{fix_to(body, point, axis), fix_to(joint->other, far_point, axis)},
                             true,
                             .collide = joint->collide};
}

static void wake_ends(const link *tie)
{
    for (int i = 0; i < 2; i++) {
        const gbx_actor_slot *slot = gbx_actor_slot_of(tie->ends[i].actor);
        for (const gbx_proxy *proxy = slot ? gbx_collision.of_actor[slot->handle.index] : NULL;
             proxy; proxy = proxy->next_on_actor)
            if (proxy->rigid) gbx_proxy_disturb(proxy);
    }
}

static void joint_end(gbx_joint *joint, gbx_actor self)
{
    (void)self;
    wake_ends(link_of(joint));
    *link_of(joint) = (link){0};
}

GBX_DEFINE(gbx_joint, .roots = GBX_ON_3D, .begin = joint_begin, .end = joint_end);

static gbx_vec3 place_end(const end *own, gbx_vec3 *axis)
{
    gbx_vec3 position;
    gbx_basis rotation;
    frame_of(own->actor, &position, &rotation);
    *axis = gbx_basis_apply(&rotation, own->own_axis);
    return gbx_plus(position, gbx_basis_apply(&rotation, own->own_point));
}

static bool holds(const gbx_joint *joint)
{
    const link *tie = link_of(joint);
    for (int i = 0; i < 2; i++)
        if (tie->ends[i].actor.generation && !gbx_alive(tie->ends[i].actor)) return false;
    return tie->begun && joint->enabled && gbx_component_is_active(joint);
}

bool gbx_joint_ends(gbx_actor actor, gbx_vec3 *on_body, gbx_vec3 *on_other)
{
    const gbx_joint *joint = gbx_get(actor, gbx_joint);
    if (!joint || !holds(joint)) return false;
    const end *ends = link_of(joint)->ends;
    bool swapped = gbx_same_actor(ends[0].actor, joint->other);
    gbx_vec3 axis;
    *on_body = place_end(&ends[swapped], &axis);
    *on_other = place_end(&ends[!swapped], &axis);
    return true;
}

static void follow_end(end *own)
{
    own->rigid = gbx_rigid_of(own->actor);
    gbx_rigid *rigid = own->rigid;
    if (rigid) rigid->jointed = true;
    own->way = (gbx_vec3){0};
    if (!own->actor.generation || (rigid && rigid->state == GBX_RIGID_ASLEEP)) return;
    gbx_vec3 point = place_end(own, &own->axis), unit;
    if (!rigid) own->way = gbx_minus(point, own->point);
    own->point = point;
    if (!rigid) return;
    /* Levers are fractions of the radius, so that must reach the joint. */
    int32_t reach = gbx_split_length(&unit, gbx_minus(point, rigid->proxy->shape.center));
    if (reach <= rigid->radius + rigid->radius / 64) return;
    rigid->joint_reach = reach;
    gbx_rigid_follow_shape(rigid);
}

static bool is_lively(const end *own)
{
    return own->rigid ? own->rigid->state == GBX_RIGID_AWAKE : !gbx_is_zero(own->way);
}

static void notice_changes(void)
{
    GBX_EACH_RIGID (rigid) rigid->jointed = false;
    GBX_EACH (gbx_joint, joint) {
        link *tie = link_of(joint);
        end *ends = tie->ends;
        if (holds(joint) != tie->holding) {
            tie->holding = !tie->holding;
            tie->sliding.impulses = tie->turning.impulses = (gbx_vec3){0};
            wake_ends(tie);
        }
        if (!tie->holding) continue;
        if (tie->collide != joint->collide) wake_ends(tie);
        tie->collide = joint->collide;
        follow_end(&ends[0]);
        follow_end(&ends[1]);
        if (!ends[0].rigid && ends[1].rigid) {
            end first = ends[0];
            ends[0] = ends[1];
            ends[1] = first;
        }
        for (int i = 0; i < 2; i++)
            if (ends[i].rigid && ends[i].rigid->state == GBX_RIGID_ASLEEP && is_lively(&ends[!i]))
                gbx_rigid_wake(ends[i].rigid);
    }
}

static bool keeps_apart(const gbx_proxy *a, const gbx_proxy *b)
{
    GBX_EACH (gbx_joint, joint) {
        const link *tie = link_of(joint);
        if (!tie->holding || joint->collide || joint->type == GBX_JOINT_ROPE) continue;
        for (int i = 0; i < 2; i++)
            if (gbx_same_actor(tie->ends[i].actor, a->owner->handle) &&
                gbx_same_actor(tie->ends[!i].actor, b->owner->handle))
                return true;
    }
    return false;
}

/* `rows` of its constraints count, and the rest get no impulse. */
static void invert(gbx_matrix *mass, gbx_response *response, int rows)
{
    /* A body that cannot turn would leave nothing to divide by. */
    const int32_t least = (1 << GBX_INERTIA_BITS) / 4;
    gbx_vec3 *to = response->to;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++)
            if (i >= rows || j >= rows) (&to[i].x)[j] = 0;
        (&to[i].x)[i] = gbx_max((&to[i].x)[i] + 8, least);
    }
    gbx_vec3 cofactors[3] = {gbx_vec3_cross(to[1], to[2]), gbx_vec3_cross(to[2], to[0]),
                             gbx_vec3_cross(to[0], to[1])};
    int64_t determinant = gbx_wide_dot(to[0], cofactors[0]) >> GBX_INERTIA_BITS;
    int32_t inverse = (1 << 30) / gbx_max(gbx_saturate(determinant), 1);
    for (int i = 0; i < 3; i++) {
        const int bits = 30 - GBX_FIXED_BITS;
        gbx_vec3 row = {gbx_multiply_shift(cofactors[i].x, inverse, bits),
                        gbx_multiply_shift(cofactors[i].y, inverse, bits),
                        gbx_multiply_shift(cofactors[i].z, inverse, bits)};
        gbx_set_row(mass, i, i < rows ? gbx_within(row, INT16_MAX) : (gbx_vec3){0});
    }
}

static void build(constraint *own, const gbx_block_plan *plan, int rows, const gbx_ends *moving)
{
    gbx_response response;
    gbx_block_build(&own->block, &response, plan);
    invert(&own->mass, &response, rows);
    gbx_block_push(&own->block, moving, &own->impulses);
}

GBX_INLINE gbx_vec3 easing(gbx_vec3 error)
{
    return gbx_shifted_up(gbx_within(error, MOST_ERROR), GBX_FINER_BY - EASING_SHIFT);
}

static void prepare_rope(link *tie, gbx_block_plan *plan, gbx_vec3 apart, gbx_vec3 carried,
                         gbx_fixed length)
{
    int32_t excess = gbx_split_length(&plan->units[0], apart) - length;
    int32_t inward = excess > 0 ? easing((gbx_vec3){excess}).x
                                : gbx_max(excess, GBX_FX(-8)) * (1 << GBX_FINER_BY);
    plan->units[1] = plan->units[2] = (gbx_vec3){0};
    tie->sliding.speeds = (gbx_vec3){inward + gbx_along(plan->units[0], carried)};
    build(&tie->sliding, plan, 1, &tie->moving);
}

static void prepare_hinge(link *tie, gbx_block_plan *plan)
{
    gbx_vec3 frame[3] = {tie->ends[1].axis};
    gbx_complete_frame(frame);
    plan->units[0] = frame[1];
    plan->units[1] = frame[2];
    plan->units[2] = (gbx_vec3){0};
    plan->sliding = 0;
    plan->arm = plan->b ? gbx_min(plan->a->radius, plan->b->radius) : plan->a->radius;
    gbx_vec3 error = gbx_times(gbx_across(tie->ends[0].axis, frame[0]), plan->arm);
    tie->turning.speeds =
        easing((gbx_vec3){gbx_along(frame[1], error), gbx_along(frame[2], error)});
    build(&tie->turning, plan, 2, &tie->moving);
}

static void prepare_joint(const gbx_joint *joint, link *tie)
{
    const end *first = &tie->ends[0], *second = &tie->ends[1];
    gbx_rigid *a = first->rigid, *b = second->rigid;
    /* A sleeper that is woken too late for this step stands still in it. */
    if (b && b->state != GBX_RIGID_AWAKE) b = NULL;
    tie->moving = (gbx_ends){a->motion, b ? b->motion : NULL, gbx_share_of(a, b)};
    gbx_block_plan plan = {a,
                           b,
                           gbx_lever_to(a, first->point),
                           b ? gbx_lever_to(b, second->point) : (gbx_vec3){0},
                           tie->moving.share,
                           {{GBX_UNIT, 0, 0}, {0, GBX_UNIT, 0}, {0, 0, GBX_UNIT}},
                           3};
    gbx_vec3 apart = gbx_minus(gbx_minus(second->point, second->way), first->point);
    gbx_vec3 carried = gbx_shifted_up(gbx_within(second->way, GBX_FX(2)), GBX_FINER_BY);
    if (joint->type == GBX_JOINT_ROPE) {
        prepare_rope(tie, &plan, apart, carried, joint->length);
        return;
    }
    tie->sliding.speeds = gbx_plus(easing(apart), carried);
    build(&tie->sliding, &plan, 3, &tie->moving);
    if (joint->type == GBX_JOINT_HINGE) prepare_hinge(tie, &plan);
}

static void prepare(void)
{
    GBX_EACH (gbx_joint, joint) {
        link *tie = link_of(joint);
        const gbx_rigid *a = tie->ends[0].rigid;
        tie->running = tie->holding && a && a->state == GBX_RIGID_AWAKE && a != tie->ends[1].rigid;
        if (tie->running) prepare_joint(joint, tie);
    }
}

static void solve_constraint(constraint *own, const gbx_ends *moving, bool only_pulls)
{
    gbx_vec3 speeds, before = own->impulses;
    gbx_block_read(&speeds, &own->block, moving);
    gbx_matrix_load(&own->mass);
    own->impulses = gbx_within(
        gbx_plus(before, gbx_matrix_times_wide(gbx_minus(own->speeds, speeds))), GBX_TOP_SPEED);
    if (only_pulls) own->impulses.x = gbx_max(own->impulses.x, 0);
    gbx_vec3 change = gbx_minus(own->impulses, before);
    gbx_block_push(&own->block, moving, &change);
}

static void solve(void)
{
    GBX_EACH (gbx_joint, joint) {
        link *tie = link_of(joint);
        if (!tie->running) continue;
        if (joint->type == GBX_JOINT_HINGE) solve_constraint(&tie->turning, &tie->moving, false);
        solve_constraint(&tie->sliding, &tie->moving, joint->type == GBX_JOINT_ROPE);
        if (gbx_is_zero(tie->sliding.impulses)) continue;
        tie->ends[0].rigid->pulled = true;
        if (tie->moving.b) tie->ends[1].rigid->pulled = true;
    }
}

static void join_islands(void)
{
    GBX_EACH (gbx_joint, joint) {
        const link *tie = link_of(joint);
        if (tie->running && tie->moving.b) gbx_rigids_join(tie->ends[0].rigid, tie->ends[1].rigid);
    }
}

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    static const gbx_joint_hooks hooks = {notice_changes, keeps_apart, prepare, solve,
                                          join_islands};
    (void)scene;
    links = GBX_ARENA_ARRAY(arena, link, gbx_joint_type.pool->capacity);
    gbx_physics.joints = &hooks;
}

/* Late, because the bodies' own system clears its hooks as a scene starts. */
const gbx_system gbx_joint_system = {
    .name = "joint", .stage = GBX_STAGE_LATE, .enter_scene = enter_scene};
