/* A gate whose two children swing open, and the floor plate that opens one. */
#include "effects.h"

#define Gate_FIELDS(PROP, STATE)                                             \
    PROP(bool, guarded, false, .tip = "Opens once no actor is tagged guard") \
    STATE(gbx_tween swing)                                                   \
    STATE(bool is_open)
GBX_COMPONENT(Gate);

#define Plate_FIELDS(PROP, STATE) PROP(actor, gate, GBX_NONE, .needs = "Gate")
GBX_COMPONENT(Plate);

static void open_gate(gbx_actor self)
{
    Gate *gate = gbx_get(self, Gate);
    gate->is_open = true;
    gate->swing = gbx_tween_fixed(0, GBX_FX(84), GBX_FX(1.1), GBX_EASE_IN_OUT_QUAD);
    sound_at(SOUND_SOUNDS_GATE, gbx_position(self));
    gbx_shake(GBX_FX(0.06), GBX_FX(1.1));
    gbx_log("the gate opens");
}

static void gate_tick(Gate *gate, gbx_actor self)
{
    if (gate->guarded && !gate->is_open && !gbx_alive(gbx_find_tagged("guard"))) open_gate(self);
    if (!gbx_tween_tick(&gate->swing)) return;
    const gbx_fixed degrees = gbx_tweened_fixed(&gate->swing);
    for (gbx_actor leaf = gbx_first_child(self); gbx_alive(leaf); leaf = gbx_next_sibling(leaf))
        gbx_set_rotation(leaf, (gbx_vec3){.y = gbx_position(leaf).x > 0 ? degrees : -degrees});
}

static void plate_pressed(Plate *plate, gbx_actor self, gbx_actor hero)
{
    if (gbx_get(plate->gate, Gate)->is_open) return;
    gbx_set_scale(self, GBX_VEC3(1, 0.3, 1));
    sparkle(gbx_position(self), 12, GBX_FX(5), EMBER_GOLD);
    gbx_play_sound(SOUND_SOUNDS_HEART, NULL);
    open_gate(plate->gate);
}

GBX_DEFINE(Gate, .tick = gate_tick);
GBX_DEFINE(Plate, .needs = "Collider", .trigger_enter = plate_pressed);
