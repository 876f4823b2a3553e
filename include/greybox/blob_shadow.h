/** `BlobShadow`: a soft, dark octagon on the highest static floor below its actor. It lies in that
 *  floor's plane, stops at its edge, and fades as the actor rises. */
#pragma once

#include <greybox/component.h>

/** In view at once; those of younger actors are dropped, and counted. */
enum { GBX_MAX_BLOB_SHADOWS = 32 };

#define gbx_blob_shadow_FIELDS(PROP, STATE)                                           \
    PROP(fixed, radius, GBX_FX(0.5), .min = 0, .max = GBX_FX(16), .tip = "Metres")    \
    PROP(fixed, strength, GBX_FX(0.5), .min = 0, .max = GBX_FX(1),                    \
         .tip = "How much of white it subtracts in its middle")                       \
    PROP(fixed, max_distance, GBX_FX(4), .min = 0, .max = GBX_FX(128),                \
         .tip = "The height of its actor above the floor at which it has faded away") \
    PROP(bool, enabled, true)
GBX_COMPONENT(gbx_blob_shadow);
