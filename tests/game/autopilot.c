/* Plays Embertail from its title to its ending. It takes the place of the pad driver, so what it
 * presses is recorded like a player's input, and it changes nothing else. See record.py. */
#include "hero.h"
#include "raft.h"
#include "runtime/world/input_driver.h"

typedef enum { GO, JUMP, BOARD, RIDE, FIGHT, WAIT, PRESS, MENU, SCENE } step_kind;

typedef struct {
    step_kind kind;
    gbx_fixed x, z;
    uint32_t value; /* ticks, or buttons */
} step;

#define AT(x, z) GBX_FX(x), GBX_FX(z)

/* clang-format off */
static const step ROUTE[] = {
    {WAIT, .value = 60}, {PRESS, .value = GBX_CROSS}, {SCENE},

    /* Sunwater Ruins */
    {WAIT, .value = 10}, {GO, AT(0, 12)}, {GO, AT(0, 26)},
    {BOARD, AT(0, 28.7)}, {RIDE, AT(0, 33.3)}, {JUMP, AT(0, 37.5)}, {GO, AT(0.8, 40.5)}, {FIGHT},
    {GO, AT(2.9, 41)}, {PRESS, .value = GBX_SQUARE}, {WAIT, .value = 24}, {GO, AT(3.4, 43.5)},
    {GO, AT(6.4, 45)}, {GO, AT(2, 46.3)}, {GO, AT(0, 47)}, {GO, AT(0, 58.2)},
    {MENU}, {WAIT, .value = 20}, {PRESS, .value = GBX_CROSS}, {SCENE},

    /* Cinder Deep, with a pause */
    {WAIT, .value = 15}, {GO, AT(0, 9)}, {GO, AT(4, 15)}, {PRESS, .value = GBX_START},
    {WAIT, .value = 25}, {PRESS, .value = GBX_CROSS}, {GO, AT(5.3, 20.3)}, {JUMP, AT(5.2, 24)},
    {BOARD, AT(5, 26.8)}, {RIDE, AT(-3, 26.8)}, {JUMP, AT(-7, 28)}, {GO, AT(-6.6, 30)},
    {BOARD, AT(-6.5, 33)}, {RIDE, AT(-0.5, 35.3)}, {JUMP, AT(0, 39)}, {GO, AT(1, 42.5)},
    {GO, AT(4.2, 44)}, {GO, AT(4.4, 47.5)}, {FIGHT}, {GO, AT(4.4, 48)}, {GO, AT(0, 48.6)},
    {WAIT, .value = 10}, {GO, AT(0, 59.7)},
    {MENU}, {WAIT, .value = 10}, {PRESS, .value = GBX_TRIANGLE}, {SCENE},

    /* Frostpine Pass */
    {WAIT, .value = 10}, {GO, AT(0.3, 10)}, {GO, AT(12.2, 40)}, {GO, AT(4.3, 65)}, {GO, AT(4, 74.3)},
    {JUMP, AT(4, 79)}, {GO, AT(3.5, 85)}, {GO, AT(-12.8, 115)}, {JUMP, AT(-12, 119)},
    {GO, AT(-4, 140)}, {GO, AT(5.5, 160)},
    {GO, AT(6, 163.8)}, {BOARD, AT(6, 166.7)}, {RIDE, AT(6, 173.3)}, {JUMP, AT(6, 177.5)},
    {GO, AT(5.4, 180)}, {GO, AT(-7, 205)}, {GO, AT(1.3, 231.3)}, {GO, AT(0, 234)},
    {WAIT, .value = 10}, {GO, AT(0, 254)}, {FIGHT}, {GO, AT(0, 266.2)}, {SCENE},

    {WAIT, .value = UINT32_MAX},
};
/* clang-format on */

enum { PATIENCE = 200 }; /* ticks for one step; running out is also how the run ends */

static size_t current;
static uint32_t ticks_in_step, scene;

static gbx_vec3 level_way_to(gbx_vec3 target)
{
    return gbx_vec3_subtract((gbx_vec3){target.x, hero_center().y, target.z}, hero_center());
}

static int8_t axis_of(gbx_fixed amount)
{
    const int32_t beyond = amount * (INT8_MAX - GBX_STICK_DEAD_ZONE) / GBX_ONE;
    return beyond + (beyond > 0 ? GBX_STICK_DEAD_ZONE : beyond < 0 ? -GBX_STICK_DEAD_ZONE : 0);
}

/* True on arrival. The stick has 24 directions, which keeps the recordings small. */
static bool steer(gbx_pad_state *pad, gbx_vec3 target)
{
    const gbx_vec3 way = level_way_to(target);
    const gbx_fixed notch = GBX_FX(15), view = gbx_vec3_heading(gbx_forward(gbx_active_camera()));
    const gbx_fixed left = (gbx_vec3_heading(way) - view + GBX_FX(360) + notch / 2) / notch * notch;
    if (gbx_vec3_length(way) < GBX_FX(0.45)) return true;
    pad->sticks[0] = axis_of(-gbx_sin(left));
    pad->sticks[1] = axis_of(-gbx_cos(left));
    return false;
}

static bool raft_is_near(gbx_vec3 point, gbx_fixed range)
{
    GBX_EACH (Raft, raft) {
        const gbx_vec3 place = gbx_position(gbx_owner(raft));
        if (gbx_vec3_within(place, above(point, place.y), range)) return true;
    }
    return false;
}

static bool leap(gbx_pad_state *pad, gbx_vec3 target, uint32_t ticks)
{
    if (ticks < 14) pad->buttons |= GBX_CROSS;
    return steer(pad, target) && gbx_get(gbx_owner(the_hero()), gbx_character)->grounded;
}

/* Jumps on as a raft arrives, never as one leaves. */
static bool board(gbx_pad_state *pad, gbx_vec3 dock)
{
    static bool was_away;
    static uint32_t ticks_since_it_came;
    const bool is_near = raft_is_near(dock, GBX_FX(1.4));
    was_away = !is_near || (was_away && ticks_in_step);
    if (ticks_in_step == 0) ticks_since_it_came = 0;
    if (!ticks_since_it_came && !(was_away && is_near)) return false;
    return leap(pad, dock, ticks_since_it_came++);
}

static bool is_done(const step *now, gbx_pad_state *pad)
{
    const gbx_vec3 target = {now->x, 0, now->z};
    switch (now->kind) {
    case GO: return steer(pad, target) || the_hero()->has_won;
    case JUMP: return leap(pad, target, ticks_in_step);
    case BOARD: return board(pad, target);
    case RIDE: return raft_is_near(target, GBX_FX(0.6));
    case FIGHT: return !gbx_alive(gbx_find_tagged("guard"));
    case WAIT: return ticks_in_step >= now->value;
    case PRESS: pad->buttons |= now->value; return true;
    case MENU: return gbx_alive(gbx_focused_button());
    case SCENE: return gbx_scene_index() != scene;
    }
    return false;
}

static bool foe_is_near(void)
{
    GBX_EACH (gbx_animator, animator) {
        const gbx_actor other = gbx_owner(animator);
        if (!gbx_get(other, Hero) &&
            gbx_vec3_within(gbx_position(other), hero_center(), GBX_FX(1.9)))
            return true;
    }
    return false;
}

static void report(const step *done)
{
    if (done->kind == SCENE)
        gbx_log("autopilot: %s %u", gbx_scene_name(), (unsigned)gbx_ticks());
    else if (done->kind == GO && done[1].kind == MENU)
        gbx_log("autopilot: %s-beacon %u", gbx_scene_name(), (unsigned)gbx_ticks());
}

void gbx_pads_take(gbx_pad_state pads[GBX_PORT_COUNT])
{
    gbx_pad_state pad = {.kind = GBX_DUALSHOCK};
    GBX_ASSERT(ticks_in_step++ < PATIENCE, "the autopilot stops at step %d", (int)current);
    for (; is_done(&ROUTE[current], &pad); ticks_in_step = 0) {
        report(&ROUTE[current++]);
        scene = gbx_scene_index();
    }
    if (the_hero() && foe_is_near() && gbx_ticks() % 2) pad.buttons |= GBX_SQUARE;
    pads[0] = pad;
}

void gbx_pads_start(bool pal)
{
    (void)pal;
}

void gbx_pads_end_frame(void)
{
}

void gbx_pads_drive_motors(int port, gbx_motors motors)
{
    (void)port;
    (void)motors;
}
