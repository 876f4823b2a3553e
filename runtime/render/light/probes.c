#include "runtime/render/light/probes.h"

const gbx_probe_grid *gbx_scene_probes;

enum { WEIGHT_BITS = 8, WHOLE = 1 << WEIGHT_BITS };

gbx_vec3 gbx_probe_light(gbx_vec3 point, gbx_vec3 ambient, gbx_arriving_light lights[3])
{
    const gbx_probe_grid *grid = gbx_scene_probes;
    const int32_t at[3] = {point.x, point.y, point.z};
    const uint32_t strides[3] = {1, grid->counts[0], grid->counts[0] * grid->counts[1]};
    const gbx_light_probe *cell = grid->probes;
    int32_t fractions[3];
    for (int axis = 0; axis < 3; axis++) {
        int32_t along = gbx_clamp(at[axis] - grid->first[axis], 0,
                                  (int32_t)(grid->counts[axis] - 1) * grid->spacing - 1);
        cell += (uint32_t)(along / grid->spacing) * strides[axis];
        fractions[axis] = along % grid->spacing * WHOLE / grid->spacing;
    }

    uint32_t bits[3];
    for (int i = 0; i < 3; i++) bits[i] = lights[i].lamp ? lights[i].lamp->probe_bit : 0;
    int32_t shadow[3] = {0}, baked[3] = {0}, closed = 0;
    for (int corner = 0; corner < 8; corner++) {
        const gbx_light_probe *probe = cell;
        int32_t weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            bool beyond = corner >> axis & 1;
            weight *= beyond ? fractions[axis] : WHOLE - fractions[axis];
            if (beyond) probe += strides[axis];
        }
        weight >>= 3 * WEIGHT_BITS - GBX_FIXED_BITS;
        closed += (UINT8_MAX - probe->openness) * weight;
        for (int i = 0; i < 3; i++) {
            if (bits[i] & ~probe->visible) shadow[i] += weight;
            baked[i] += probe->light[i] * weight;
        }
    }
    for (int i = 0; i < 3; i++) lights[i].share = gbx_mul(lights[i].share, GBX_ONE - shadow[i]);
    return gbx_vec3_add(gbx_vec3_scale(ambient, GBX_ONE - closed / UINT8_MAX),
                        (gbx_vec3){baked[0] / GBX_PROBE_LIGHT_ONE, baked[1] / GBX_PROBE_LIGHT_ONE,
                                   baked[2] / GBX_PROBE_LIGHT_ONE});
}
