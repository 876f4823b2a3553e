/** `BodyShadows`: on a Light, gives every body in the air a blob shadow where that light would
 * throw it. As with BlobShadow, the floor must be a static mesh; here it needs a Collider too. */
#pragma once

#include <greybox/component.h>

#define gbx_body_shadows_FIELDS(PROP, STATE)                                      \
    PROP(fixed, strength, GBX_FX(0.4), .min = 0, .max = GBX_FX(1),                \
         .tip = "How much of white a shadow subtracts in its middle")             \
    PROP(fixed, max_distance, GBX_FX(12), .min = 0, .max = GBX_FX(128),           \
         .tip = "The distance along the light at which it has faded away")        \
    PROP(int, mask, -1, .tip = "A bit for each layer whose bodies cast one")      \
    PROP(bool, resting, false, .tip = "Bodies that touch something cast one too") \
    PROP(bool, enabled, true)
GBX_COMPONENT(gbx_body_shadows);
