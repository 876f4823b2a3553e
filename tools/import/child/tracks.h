/* From a file's curves, keyed at any times, to evenly sampled tracks. */
#pragma once

#include "tools/base/json.h"
#include "tools/import/child/reading.h"

typedef enum { GBX_CURVE_LINEAR, GBX_CURVE_STEP, GBX_CURVE_CUBIC } gbx_curve_kind;
typedef enum { GBX_CURVE_POSITION, GBX_CURVE_ROTATION, GBX_CURVE_SCALE, GBX_CURVES } gbx_curve_role;

/** A cubic curve has an in-tangent, a value and an out-tangent for each time. */
typedef struct {
    gbx_curve_kind kind;
    guint count; /* zero for a curve that the node does not have */
    float *seconds, *values;
} gbx_curve;

typedef struct {
    gbx_curve curves[GBX_CURVES];
} gbx_node_curves;

static inline guint gbx_curve_width(gbx_curve_role role)
{
    return role == GBX_CURVE_ROTATION ? 4 : 3;
}

/** Gives the clip, whose `seconds` are set, its tracks. It frees `nodes`, which has an item for
 *  each of the model's. */
void gbx_sample_clip(gbx_reading *reading, gbx_model_clip *clip, gbx_node_curves *nodes);

/** `numbers` has the model's node for each of the file's, or -1. */
void gbx_read_gltf_tracks(gbx_reading *reading, const gint32 *numbers);
void gbx_read_fbx_tracks(gbx_reading *reading);
