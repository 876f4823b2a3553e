/* core/basis.h on the GTE. */
#include "formats/mesh.h"
#include "runtime/core/basis.h"
#include "runtime/psx/gte.h"

GBX_INLINE int32_t narrow(int32_t product)
{
    return gbx_round_shift(product, GBX_BASIS_BITS);
}

void gbx_basis_multiply(gbx_basis *result, const gbx_basis *a, const gbx_basis *b)
{
    gbx_vec3 axes[3];
    GTE_SET_MATRIX(GTE_ROTATION, a->words);
    gte_rotate_axes(axes, b->words);
    gbx_vec3 x = axes[0], y = axes[1], z = axes[2];
    *result =
        (gbx_basis){.m = {{(int16_t)narrow(x.x), (int16_t)narrow(y.x), (int16_t)narrow(z.x)},
                          {(int16_t)narrow(x.y), (int16_t)narrow(y.y), (int16_t)narrow(z.y)},
                          {(int16_t)narrow(x.z), (int16_t)narrow(y.z), (int16_t)narrow(z.z)}}};
}

GBX_HOT("4_objects") gbx_vec3 gbx_basis_apply(const gbx_basis *basis, gbx_vec3 vector)
{
    /* The GTE's vectors have 16 bits, so this one goes through in two halves. */
    enum {
        LOW_BITS = 15,
        LOW = (1 << LOW_BITS) - 1,
        HIGH_WEIGHT = 1 << (LOW_BITS - GBX_BASIS_BITS)
    };
    GTE_SET_MATRIX(GTE_ROTATION, basis->words);
    gbx_vec3 low =
        gte_rotate_exact(gbx_pack_xy(vector.x & LOW, vector.y & LOW), (uint32_t)(vector.z & LOW));
    gbx_vec3 high = gte_rotate_exact(gbx_pack_xy(vector.x >> LOW_BITS, vector.y >> LOW_BITS),
                                     (uint32_t)(vector.z >> LOW_BITS));
    return (gbx_vec3){high.x * HIGH_WEIGHT + narrow(low.x), high.y * HIGH_WEIGHT + narrow(low.y),
                      high.z * HIGH_WEIGHT + narrow(low.z)};
}
