/** `Joint`: ties a body to another actor, or to the world, as they lie when the joint begins.
 *
 *      ball    they share a point
 *      hinge   they share a point, and turn only about an axis
 *      rope    two points stay within `length`, and may come nearer
 *
 *  It lets go while its actor is inactive or `enabled` is off, and when either end is destroyed.
 * For several joints on one body, put each on an actor of its own and name the `body`. */
#pragma once

#include <greybox/component.h>

enum { GBX_JOINT_BALL, GBX_JOINT_HINGE, GBX_JOINT_ROPE };

#define gbx_joint_FIELDS(PROP, STATE)                                                    \
    PROP(enum, type, GBX_JOINT_BALL, .choices = "ball,hinge,rope",                       \
         .tip = "A ball turns freely, a hinge on one axis; a rope only pulls")           \
    PROP(bool, enabled, true)                                                            \
    PROP(bool, collide, false, .tip = "Whether its ends still meet; a rope's always do") \
    PROP(actor, body, GBX_NONE, .needs = "Body", .tip = "Its own actor, if left out")    \
    PROP(actor, other, GBX_NONE, .tip = "The world, if left out")                        \
    PROP(vec3, anchor, GBX_NONE, .tip = "The point, in the space of the joint's actor")  \
    PROP(vec3, axis, GBX_VEC3(0, 1, 0), .tip = "A hinge's, in the same space")           \
    PROP(vec3, other_anchor, GBX_NONE, .tip = "A rope's far end, in the other's space")  \
    PROP(fixed, length, 0, .min = 0, .max = GBX_FX(200), .tip = "A rope's; 0 makes it just taut")
GBX_COMPONENT(gbx_joint);

/** Where the joint holds its body and the other, in the world: for drawing a rope, say. False if it
 *  has let go. */
bool gbx_joint_ends(gbx_actor actor, gbx_vec3 *on_body, gbx_vec3 *on_other);
