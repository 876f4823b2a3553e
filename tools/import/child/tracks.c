#include "tools/import/child/tracks.h"

#include <string.h>

#include "tools/import/animation.h"

enum { MOST_SECONDS = 1800, MOST_KEYS = 1 << 22 };

/* A sample that falls on a step takes the new value, however the two times were rounded. */
#define SAME_TIME 1e-4F

static void blend_rotations(const float *from, const float *to, float fraction, float *result)
{
    versor a, b, blend;
    memcpy(a, from, sizeof a);
    memcpy(b, to, sizeof b);
    glm_quat_normalize(a);
    glm_quat_normalize(b);
    if (glm_quat_dot(a, b) < 0) glm_vec4_negate(b);
    float angle = acosf(fminf(glm_quat_dot(a, b), 1));
    bool close = angle < 1e-3F;
    glm_vec4_scale(a, close ? 1 - fraction : sinf((1 - fraction) * angle), blend);
    glm_vec4_muladds(b, close ? fraction : sinf(fraction * angle), blend);
    memcpy(result, blend, sizeof blend);
}

static void evaluate(const gbx_curve *curve, guint width, float seconds, float *result)
{
    guint low = 0, high = curve->count;
    while (high - low > 1) {
        guint middle = (low + high) / 2;
        *(curve->seconds[middle] <= seconds + SAME_TIME ? &low : &high) = middle;
    }
    bool cubic = curve->kind == GBX_CURVE_CUBIC;
    gsize stride = cubic ? 3 * width : width;
    const float *from = curve->values + low * stride + (cubic ? width : 0), *to = from + stride;
    float span = high < curve->count ? curve->seconds[high] - curve->seconds[low] : 0;
    memcpy(result, from, width * sizeof *result);
    if (curve->kind == GBX_CURVE_STEP || span <= 0 || seconds <= curve->seconds[low]) return;

    float t = (seconds - curve->seconds[low]) / span, rest = 1 - t;
    if (width == 4 && !cubic) {
        blend_rotations(from, to, t, result);
        return;
    }
    for (guint i = 0; i < width; i++) {
        result[i] = glm_lerp(from[i], to[i], cubic ? t * t * (3 - 2 * t) : t);
        if (cubic) result[i] += span * t * rest * (rest * from[width + i] - t * (to - width)[i]);
    }
}

static gbx_model_key sample(const gbx_node_curves *node, gbx_model_key rest, float seconds)
{
    gbx_model_key key = rest;
    float *parts[GBX_CURVES] = {key.position, key.rotation, key.scale};
    for (gbx_curve_role role = 0; role < GBX_CURVES; role++)
        if (node->curves[role].count)
            evaluate(&node->curves[role], gbx_curve_width(role), seconds, parts[role]);
    versor rotation;
    memcpy(rotation, key.rotation, sizeof rotation);
    glm_quat_normalize(rotation);
    memcpy(key.rotation, rotation, sizeof rotation);
    return key;
}

static bool holds_only_numbers(const gbx_node_curves *node)
{
    for (gbx_curve_role role = 0; role < GBX_CURVES; role++) {
        const gbx_curve *curve = &node->curves[role];
        const gsize width = (gsize)gbx_curve_width(role) * (curve->kind == GBX_CURVE_CUBIC ? 3 : 1);
        for (gsize i = 0; i < curve->count * width; i++)
            if (!isfinite(curve->values[i]) || !isfinite(curve->seconds[i / width])) return false;
    }
    return true;
}

static bool are_alike(gbx_model_key a, gbx_model_key b)
{
    const float rounding = 2e-5F;
    float along = 0, against = 0;
    for (int i = 0; i < 4; i++) {
        along = fmaxf(along, fabsf(a.rotation[i] - b.rotation[i]));
        against = fmaxf(against, fabsf(a.rotation[i] + b.rotation[i]));
    }
    return fminf(along, against) <= rounding &&
           glm_vec3_distance(a.position, b.position) <=
               rounding * (glm_vec3_norm(a.position) + 0.01F) &&
           glm_vec3_distance(a.scale, b.scale) <= rounding * glm_vec3_norm(a.scale);
}

static void add_track(gbx_source_model *model, const gbx_model_clip *clip, guint32 node,
                      const gbx_node_curves *curves)
{
    const gbx_model_key rest = g_array_index(model->nodes, gbx_model_node, node).rest,
                        first = sample(curves, rest, 0);
    gbx_model_track track = {.node = node, .first_key = model->keys->len, .stepped = true};
    for (guint i = 0; i <= clip->intervals; i++) {
        gbx_model_key key = sample(curves, rest, clip->seconds * (float)i / (float)clip->intervals);
        track.varies |= !are_alike(first, key);
        g_array_append_val(model->keys, key);
    }
    for (gbx_curve_role role = 0; role < GBX_CURVES; role++)
        track.stepped &=
            curves->curves[role].count < 2 || curves->curves[role].kind == GBX_CURVE_STEP;
    bool needed = track.varies || !are_alike(first, rest);
    if (!track.varies) g_array_set_size(model->keys, track.first_key + needed);
    if (needed) g_array_append_val(model->tracks, track);
}

void gbx_sample_clip(gbx_reading *reading, gbx_model_clip *clip, gbx_node_curves *nodes)
{
    gbx_source_model *model = reading->model;
    bool fits = clip->seconds <= MOST_SECONDS;
    if (!(clip->seconds > 0)) clip->seconds = 0;
    clip->intervals =
        fits ? (guint32)fmaxf(1, ceilf(clip->seconds * GBX_SAMPLES_A_SECOND - 0.05F)) : 1;
    clip->first_track = model->tracks->len;
    for (guint32 node = 0; node < model->nodes->len; node++) {
        gbx_curve *curves = nodes[node].curves;
        fits = fits && model->keys->len < MOST_KEYS;
        if (!holds_only_numbers(&nodes[node]))
            gbx_report_add(
                reading->report, GBX_PROBLEM,
                "clip \"%s\": node \"%s\" has a key that is not a number; repair it, and export "
                "again",
                gbx_model_string(model, clip->name),
                gbx_model_string(model, g_array_index(model->nodes, gbx_model_node, node).name));
        else if (fits && (curves[0].count || curves[1].count || curves[2].count))
            add_track(model, clip, node, &nodes[node]);
        for (gbx_curve_role role = 0; role < GBX_CURVES; role++) {
            g_free(curves[role].seconds);
            g_free(curves[role].values);
        }
    }
    g_free(nodes);
    clip->track_count = fits ? model->tracks->len - clip->first_track : 0;
    if (!fits)
        gbx_report_add(reading->report, GBX_WARNING,
                       "clip \"%s\" will not move, because it lasts over %d seconds or the file "
                       "has too many keys; shorten it",
                       gbx_model_string(model, clip->name), MOST_SECONDS);
}
