/* The desktop's twins of psx/basis_gte.c. */
#include "runtime/core/basis.h"

static int32_t row_times(const int16_t row[3], gbx_vec3 vector)
{
    int64_t sum =
        (int64_t)row[0] * vector.x + (int64_t)row[1] * vector.y + (int64_t)row[2] * vector.z;
    return (int32_t)((sum + GBX_BASIS_ONE / 2) >> GBX_BASIS_BITS);
}

void gbx_basis_multiply(gbx_basis *result, const gbx_basis *a, const gbx_basis *b)
{
    gbx_basis product = {0};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            product.m[row][column] = (int16_t)row_times(a->m[row], gbx_basis_axis(b, column));
    *result = product;
}

gbx_vec3 gbx_basis_apply(const gbx_basis *basis, gbx_vec3 vector)
{
    return (gbx_vec3){row_times(basis->m[0], vector), row_times(basis->m[1], vector),
                      row_times(basis->m[2], vector)};
}
