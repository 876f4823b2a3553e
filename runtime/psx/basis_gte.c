/* core/basis.h on the GTE. */
#include "runtime/psx/basis_gte.h"

GBX_HOT_IN_PLACING void gbx_basis_multiply(gbx_basis *result, const gbx_basis *a,
                                           const gbx_basis *b)
{
    gbx_vec3 axes[3];
    GTE_SET_MATRIX(GTE_ROTATION, a->words);
    gte_rotate_axes(axes, b->words);
    gbx_vec3 x = axes[0], y = axes[1], z = axes[2];
    *result = (gbx_basis){
        .m = {{(int16_t)gte_narrow(x.x), (int16_t)gte_narrow(y.x), (int16_t)gte_narrow(z.x)},
              {(int16_t)gte_narrow(x.y), (int16_t)gte_narrow(y.y), (int16_t)gte_narrow(z.y)},
              {(int16_t)gte_narrow(x.z), (int16_t)gte_narrow(y.z), (int16_t)gte_narrow(z.z)}}};
}

GBX_HOT("4_objects") gbx_vec3 gbx_basis_apply(const gbx_basis *basis, gbx_vec3 vector)
{
    GTE_SET_MATRIX(GTE_ROTATION, basis->words);
    return gte_apply_basis(vector);
}
