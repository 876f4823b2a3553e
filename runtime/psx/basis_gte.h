/* The part of basis_gte.c that the renderer has inline. */
#pragma once

#include "formats/mesh.h"
#include "runtime/core/basis.h"
#include "runtime/psx/gte.h"

GBX_INLINE int32_t gte_narrow(int32_t product)
{
    return gbx_round_shift(product, GBX_BASIS_BITS);
}

/** gbx_basis_apply, with the basis in the GTE's rotation. */
GBX_INLINE gbx_vec3 gte_apply_basis(gbx_vec3 vector)
{
    /* The GTE's vectors have 16 bits, so this one goes through in two halves. */
    enum {
        LOW_BITS = 15,
        LOW = (1 << LOW_BITS) - 1,
        HIGH_WEIGHT = 1 << (LOW_BITS - GBX_BASIS_BITS)
    };
    gbx_vec3 low =
        gte_rotate_exact(gbx_pack_xy(vector.x & LOW, vector.y & LOW), (uint32_t)(vector.z & LOW));
    gbx_vec3 high = gte_rotate_exact(gbx_pack_xy(vector.x >> LOW_BITS, vector.y >> LOW_BITS),
                                     (uint32_t)(vector.z >> LOW_BITS));
    return (gbx_vec3){high.x * HIGH_WEIGHT + gte_narrow(low.x),
                      high.y * HIGH_WEIGHT + gte_narrow(low.y),
                      high.z * HIGH_WEIGHT + gte_narrow(low.z)};
}
