/* The game that test_determinism.py replays: it steers, spawns, destroys, pauses and switches. */
#include <greybox/greybox.h>

#include "runtime/psx/system.h"

#define Pilot_FIELDS(PROP, STATE) STATE(gbx_vec3 velocity)
GBX_COMPONENT(Pilot);

#define Spark_FIELDS(PROP, STATE) \
    STATE(gbx_vec3 velocity)      \
    STATE(int32_t age)
GBX_COMPONENT(Spark);

GBX_PERSISTENT static int32_t sparks_thrown;

static void spark_tick(Spark *spark, gbx_actor self)
{
    gbx_move(self, gbx_vec3_scale(spark->velocity, gbx_dt()));
    if (++spark->age == 45) gbx_destroy(self);
}

GBX_DEFINE(Spark, .tick = spark_tick);

static void throw_spark(gbx_actor self)
{
    gbx_actor actor = gbx_spawn("Spark", GBX_ROOT_3D, GBX_NO_ACTOR);
    gbx_set_position(actor, gbx_position(self));
    gbx_add(actor, Spark)->velocity = gbx_random_direction();
    sparks_thrown++;
}

static void pilot_paused_tick(Pilot *pilot, gbx_actor self)
{
    (void)pilot;
    (void)self;
    if (!gbx_pressed(GBX_PAD_2, GBX_START)) return;
    gbx_set_paused(!gbx_paused());
    gbx_log("pause or resume at %u", (unsigned)gbx_ticks());
}

static void pilot_tick(Pilot *pilot, gbx_actor self)
{
    gbx_stick steer = gbx_direction(GBX_PAD_1);
    gbx_vec3 pull = gbx_vec3_subtract((gbx_vec3){steer.x, steer.y, 0}, gbx_position(self));
    pilot->velocity = gbx_vec3_scale(gbx_vec3_add(pilot->velocity, pull), GBX_FX(0.9));
    gbx_move(self, gbx_vec3_scale(pilot->velocity, gbx_dt()));
    if (gbx_pressed(GBX_PAD_1, GBX_CROSS)) throw_spark(self);
    if (gbx_pressed(GBX_PAD_2, GBX_SELECT)) gbx_fade_to_scene(gbx_scene_at(1), GBX_FX(0.25));
    pilot_paused_tick(pilot, self);
}

static void pilot_begin(Pilot *pilot, gbx_actor self)
{
    (void)pilot;
    (void)self;
    gbx_log("scene %s at %u, %d sparks", gbx_scene_name(), (unsigned)gbx_ticks(),
            (int)sparks_thrown);
}

/* Pads each frame to that many cycles. It is no property, as those are hashed. */
static void pilot_draw(Pilot *pilot, gbx_actor self)
{
    extern const uint32_t drawing_load_cycles;
    (void)pilot;
    (void)self;
    static uint32_t last_frame;
    while (gbx_cycles() - last_frame < drawing_load_cycles) continue;
    last_frame = gbx_cycles();
}

GBX_DEFINE(Pilot, .begin = pilot_begin, .tick = pilot_tick, .paused_tick = pilot_paused_tick,
           .draw = pilot_draw);
