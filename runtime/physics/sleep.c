/* Bodies that touch sleep and wake together. */
#include "runtime/physics/joints.h"
#include "runtime/physics/manifold.h"

static void add_to_awake(gbx_rigid *rigid)
{
    rigid->state = GBX_RIGID_AWAKE;
    gbx_physics.all_asleep = false;
    rigid->still_steps = rigid->slow_steps = 0;
    if (!gbx_physics.awake_end) return;
    gbx_rigid_accelerate(rigid);
    rigid->next_awake = NULL;
    *gbx_physics.awake_end = rigid;
    gbx_physics.awake_end = &rigid->next_awake;
}

void gbx_rigid_wake(gbx_rigid *rigid)
{
    rigid->still_steps = rigid->slow_steps = 0;
    if (rigid->state != GBX_RIGID_ASLEEP) return;
    const gbx_rigid *island = rigid->island;
    GBX_EACH_RIGID (other)
        if (other->state == GBX_RIGID_ASLEEP && other->island == island) add_to_awake(other);
}

static gbx_rigid *island_of(gbx_rigid *rigid)
{
    while (rigid->island != rigid) rigid = rigid->island = rigid->island->island;
    return rigid;
}

/* The most restless of an island stands for it. */
void gbx_rigids_join(gbx_rigid *a, gbx_rigid *b)
{
    a = island_of(a);
    b = island_of(b);
    if (a->still_steps < b->still_steps)
        b->island = a;
    else
        a->island = b;
}

/* The solver's errors can keep a body in a heap trembling for ever, so one that has got nowhere in
 * four seconds counts as still too. */
static bool has_got_nowhere(const gbx_rigid *rigid)
{
    return rigid->slow_steps == 8 * gbx_physics.steps_to_sleep;
}

static bool is_still(gbx_rigid *rigid, int32_t still_speed)
{
    const gbx_motion *motion = &rigid->own_motion;
    gbx_vec3 center = rigid->proxy->shape.center;
    int32_t speed = gbx_max(gbx_largest_part(motion->velocity), gbx_largest_part(motion->spin));
    if (!rigid->touching || speed > 8 * still_speed ||
        gbx_largest_part(gbx_minus(center, rigid->haunt)) > GBX_FX(0.04)) {
        rigid->haunt = center;
        rigid->slow_steps = 0;
    }
    if (has_got_nowhere(rigid)) return true;
    rigid->slow_steps++;
    return speed <= still_speed;
}

/* Overlap is eased away more slowly than a still body may move. */
static bool is_sunk_in(const gbx_rigid *rigid)
{
    GBX_EACH_MANIFOLD (rigid, manifold)
        GBX_EACH_POINT (manifold, point)
            if (point->gap < -GBX_FINE(0.005)) return true;
    return false;
}

void gbx_rigids_sleep(void)
{
    if (!gbx_physics.settings.sleeping) return;
    const int32_t still_speed = gbx_per_step(GBX_FX(0.04));
    const uint16_t enough_steps = gbx_physics.steps_to_sleep;
    bool any_tired = false;
    GBX_EACH_AWAKE (rigid) {
        if (!rigid->body->can_sleep || !is_still(rigid, still_speed))
            rigid->still_steps = 0;
        else if (rigid->still_steps < enough_steps)
            rigid->still_steps++;
        if (rigid->still_steps == enough_steps && !has_got_nowhere(rigid) && is_sunk_in(rigid))
            rigid->still_steps = 0;
        any_tired |= rigid->still_steps == enough_steps;
        rigid->island = rigid;
    }
    if (!any_tired) return;
    GBX_EACH_AWAKE (rigid)
        GBX_EACH_MANIFOLD (rigid, manifold)
            if (manifold->b) gbx_rigids_join(rigid, manifold->b);
    if (gbx_physics.joints) gbx_physics.joints->join_islands();
    GBX_EACH_AWAKE (rigid) {
        rigid->island = island_of(rigid);
        if (rigid->island->still_steps < enough_steps) continue;
        rigid->state = GBX_RIGID_ASLEEP;
        rigid->own_motion = (gbx_motion){0};
        rigid->stale = false;
    }
}
