/* The Character component: what it wants and what gravity does, handed to the walker. */
#include <greybox/character.h>
#include <greybox/time.h>

#include "runtime/collision/facing.h"
#include "runtime/collision/walker.h"
#include "runtime/core/system.h"

typedef struct {
    gbx_collider collider;
    gbx_proxy *proxy;
    gbx_walker walker;
    gbx_triangle_memory memory;
    gbx_fixed max_slope;    /* that `level_enough` is for */
    gbx_vec3 ground_center; /* where its ground was when it last moved */
    gbx_basis ground_rotation;
    gbx_vec3 ride; /* the velocity of its ground, which it keeps in the air */
} traveller;

static traveller *travellers;

#ifdef __mips__
_Static_assert(sizeof(traveller) + GBX_BYTES_PER_COLLIDER <= GBX_BYTES_PER_CHARACTER,
               "the build's RAM check must know");
#endif

static traveller *traveller_of(const gbx_character *character)
{
    return &travellers[gbx_component_slot_of(character)->index];
}

static void follow_fields(traveller *own, const gbx_character *character)
{
    gbx_collider *collider = &own->collider;
    gbx_walker *walker = &own->walker;
    int32_t radius = gbx_clamp(character->radius, GBX_FX(0.05), GBX_FX(4));
    int32_t height = gbx_max(character->height, 2 * radius), middle = character->feet + height / 2;
    collider->enabled = character->enabled;
    collider->layer = character->layer;
    collider->mask = character->mask;
    walker->step_height = gbx_clamp(character->step_height, 0, height / 2);
    if (character->max_slope != own->max_slope || !own->proxy) {
        own->max_slope = character->max_slope;
        /* A slope of exactly the limit counts as within it. */
        walker->level_enough =
            gbx_cos(gbx_clamp(own->max_slope, 0, GBX_FX(80)) + GBX_FX(0.1)) * (GBX_UNIT / GBX_ONE) -
            4;
    }
    if (radius == collider->radius && height == collider->height && middle == collider->center.y)
        return;
    collider->shape = GBX_SHAPE_CAPSULE;
    collider->radius = walker->radius = radius;
    collider->height = walker->height = height;
    collider->center.y = middle;
    if (own->proxy) gbx_proxy_reshape(own->proxy);
}

static void character_begin(gbx_character *character, gbx_actor self)
{
    traveller *own = traveller_of(character);
    follow_fields(own, character);
    own->walker.memory = &own->memory;
    own->walker.self = own->proxy =
        gbx_proxy_add(gbx_actor_slot_of(self), &own->collider, GBX_PROXY_CHARACTER);
}

static void character_switch(gbx_character *character, gbx_actor self)
{
    (void)self;
    gbx_proxy_disturb(traveller_of(character)->proxy);
}

static void character_end(gbx_character *character, gbx_actor self)
{
    (void)self;
    traveller *own = traveller_of(character);
    gbx_proxy_remove(own->proxy);
    *own = (traveller){0};
}

GBX_DEFINE(gbx_character, .roots = GBX_ON_3D, .begin = character_begin, .enable = character_switch,
           .disable = character_switch, .end = character_end);

static gbx_fixed gravity_of(const gbx_character *character)
{
    return gbx_mul(-gbx_collision.gravity.y, character->gravity_scale);
}

bool gbx_character_jump(gbx_actor actor)
{
    GBX_ASSERT_SIMULATING();
    gbx_character *character = gbx_get(actor, gbx_character);
    if (!character || !character->grounded) return false;
    character->velocity.y = gbx_sqrt(2 * gbx_mul(gravity_of(character), character->jump_height));
    character->grounded = false;
    return true;
}

static void steer(gbx_character *character, gbx_fixed dt)
{
    gbx_vec3 *velocity = &character->velocity, unit;
    gbx_vec3 change = {character->walk.x - velocity->x, 0, character->walk.z - velocity->z};
    gbx_fixed most = gbx_mul(character->acceleration, dt);
    if (character->acceleration > 0 && gbx_split_length(&unit, change) > most)
        change = gbx_times(unit, most);
    *velocity = gbx_plus(*velocity, change);
}

static void face_the_way(const gbx_character *character, gbx_actor_slot *actor, gbx_fixed dt)
{
    if (character->turn_speed <= 0 || !(character->walk.x | character->walk.z)) return;
    gbx_turn_to_face(actor->handle, character->walk, gbx_mul(character->turn_speed, dt));
}

/* How far its ground has taken it since it last moved. It turns with that too. */
static gbx_vec3 way_carried(traveller *own, gbx_actor_slot *actor)
{
    const gbx_proxy *ground = own->walker.ground;
    if (ground->flags & GBX_PROXY_INDEXED) return (gbx_vec3){0};
    const gbx_basis *before = &own->ground_rotation, *now = &ground->shape.rotation;
    gbx_vec3 feet = own->walker.feet;
    if (before->m[0][2] != now->m[0][2] || before->m[2][2] != now->m[2][2]) {
        int axis = gbx_abs(now->m[1][2]) < GBX_BASIS_ONE * 3 / 4 ? 2 : 0;
        gbx_fixed turn = gbx_atan2(now->m[0][axis], now->m[2][axis]) -
                         gbx_atan2(before->m[0][axis], before->m[2][axis]);
        gbx_rotate_xyz(actor->handle, 0, gbx_wrap_degrees(turn), 0);
    }
    return gbx_minus(gbx_carry_point(feet, &own->ground_center, before, &ground->shape.center, now),
                     feet);
}

/* Code may have moved it, or taken its ground away. */
static void find_feet(traveller *own, const gbx_character *character)
{
    gbx_walker *walker = &own->walker;
    gbx_vec3 feet = own->proxy->shape.center;
    feet.y -= walker->height / 2;
    const gbx_proxy *ground = walker->ground;
    bool displaced = gbx_largest_part(gbx_minus(feet, walker->feet)) > walker->radius;
    if (displaced) own->ride = (gbx_vec3){0};
    if (ground &&
        (displaced || !ground->owner || !gbx_same_actor(ground->owner->handle, character->ground)))
        walker->ground = NULL;
    walker->feet = feet;
}

static gbx_vec3 way_wanted(traveller *own, gbx_character *character, gbx_actor_slot *actor,
                           gbx_fixed dt)
{
    const gbx_fixed fastest_fall = GBX_FX(40);
    gbx_walker *walker = &own->walker;
    gbx_vec3 *velocity = &character->velocity,
             way = {gbx_mul(velocity->x, dt), 0, gbx_mul(velocity->z, dt)};
    if (walker->ground) {
        gbx_vec3 carried = way_carried(own, actor);
        own->ride = gbx_is_zero(carried)
                        ? carried
                        : gbx_vec3_scale(carried, gbx_from_int((int32_t)gbx_tick_rate()));
        walker->ground_height += carried.y;
        if (velocity->y <= 0) return gbx_plus(way, carried);
        velocity->y += gbx_max(own->ride.y, 0);
        walker->ground = NULL;
    }
    gbx_fixed before = velocity->y;
    velocity->y = gbx_max(before - gbx_mul(gravity_of(character), dt), -fastest_fall);
    return (gbx_vec3){way.x + gbx_mul(own->ride.x, dt), gbx_mul(before + velocity->y, dt) / 2,
                      way.z + gbx_mul(own->ride.z, dt)};
}

GBX_INLINE void stop_against(gbx_vec3 *velocity, gbx_vec3 normal)
{
    int32_t into = gbx_along(normal, *velocity);
    if (into < 0) *velocity = gbx_minus(*velocity, gbx_times(normal, into));
}

static void react(traveller *own, gbx_character *character, gbx_fixed dt)
{
    const gbx_walker *walker = &own->walker;
    gbx_vec3 *velocity = &character->velocity;
    if (walker->body) {
        gbx_vec3 ahead = gbx_negated(walker->body_normal);
        gbx_collision.on_shove(walker->body, &ahead, gbx_along(ahead, *velocity),
                               gbx_mul(character->push_force, dt));
    } else if (!gbx_is_zero(walker->wall_normal)) {
        stop_against(velocity, walker->wall_normal);
        stop_against(&own->ride, walker->wall_normal);
    }
    const gbx_proxy *ground = walker->ground;
    character->grounded = ground || walker->wedged;
    if (character->grounded || (walker->hit_ceiling && velocity->y > 0)) velocity->y = 0;
    if (walker->wedged) own->ride = (gbx_vec3){0};
    character->ground = ground ? ground->owner->handle : GBX_NO_ACTOR;
    character->ground_normal =
        ground ? gbx_unit_to_fixed(walker->ground_normal) : GBX_VEC3(0, 1, 0);
    if (!ground || ground->flags & GBX_PROXY_INDEXED) return;
    own->ground_center = ground->shape.center;
    own->ground_rotation = ground->shape.rotation;
}

static void move(gbx_character *character, gbx_fixed dt)
{
    traveller *own = traveller_of(character);
    gbx_actor_slot *actor = gbx_component_owner(character);
    if (!own->proxy) return;
    follow_fields(own, character);
    if (!gbx_proxy_is_on(own->proxy)) return;
    find_feet(own, character);
    steer(character, dt);
    gbx_vec3 start = own->walker.feet;
    gbx_walk(&own->walker, way_wanted(own, character, actor, dt));
    react(own, character, dt);
    own->walker.feet.y = gbx_max(own->walker.feet.y, GBX_FX(-16000));
    gbx_actor_shift(actor, gbx_minus(own->walker.feet, start));
    face_the_way(character, actor, dt);
    gbx_proxy_catch_up(own->proxy);
}

static struct {
    uint32_t cycles;
} counters;

static void tick(void)
{
    uint32_t started = gbx_stopwatch();
    gbx_proxies_catch_up();
    GBX_EACH (gbx_character, character) move(character, gbx_dt());
    counters.cycles += gbx_stopwatch() - started;
}

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    (void)scene;
    travellers = GBX_ARENA_ARRAY(arena, traveller, gbx_character_type.pool->capacity);
}

const gbx_system gbx_character_system = {
    .name = "character",
    .enter_scene = enter_scene,
    .tick = {[GBX_PHASE_MOTION] = tick},
    .counters = &counters,
    .counter_names = "cycles,",
};
