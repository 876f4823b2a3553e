#include "runtime/core/basis.h"
#include "runtime/core/scalar.h"

gbx_mat3 gbx_mat3_identity(void)
{
    return (gbx_mat3){{{GBX_ONE, 0, 0}, {0, GBX_ONE, 0}, {0, 0, GBX_ONE}}};
}

gbx_mat3 gbx_mat3_from_euler(gbx_vec3 degrees)
{
    gbx_basis basis;
    gbx_basis_from_euler(&basis, degrees);
    gbx_mat3 matrix;
    const int extra_bits = GBX_BASIS_BITS - GBX_FIXED_BITS;
    for (int row = 0; row < 3; row++)
        matrix.rows[row] = (gbx_vec3){gbx_round_shift(basis.m[row][0], extra_bits),
                                      gbx_round_shift(basis.m[row][1], extra_bits),
                                      gbx_round_shift(basis.m[row][2], extra_bits)};
    return matrix;
}

gbx_vec3 gbx_mat3_to_euler(const gbx_mat3 *rotation)
{
    const gbx_vec3 *rows = rotation->rows;
    gbx_fixed level = gbx_vec3_length((gbx_vec3){rows[0].z, 0, rows[2].z});
    gbx_fixed pitch = gbx_atan2(-rows[1].z, level);
    /* Straight up or down, turning and rolling are the same thing: call it turning. */
    if (level < GBX_FX(0.004)) return (gbx_vec3){pitch, gbx_atan2(-rows[2].x, rows[0].x), 0};
    /* Roll is what remains once the turn is undone, so an error in one is made up by the other. */
    gbx_fixed turn = gbx_atan2(rows[0].z, rows[2].z);
    gbx_sine_cosine t = gbx_precise_sine_cosine(turn);
    gbx_fixed roll = gbx_atan2(t.sine * rows[2].y - t.cosine * rows[0].y,
                               t.cosine * rows[0].x - t.sine * rows[2].x);
    return (gbx_vec3){pitch, turn, roll};
}

gbx_mat3 gbx_mat3_transpose(const gbx_mat3 *matrix)
{
    const gbx_vec3 *rows = matrix->rows;
    return (gbx_mat3){{{rows[0].x, rows[1].x, rows[2].x},
                       {rows[0].y, rows[1].y, rows[2].y},
                       {rows[0].z, rows[1].z, rows[2].z}}};
}

gbx_vec3 gbx_mat3_apply(const gbx_mat3 *matrix, gbx_vec3 vector)
{
    return (gbx_vec3){gbx_vec3_dot(matrix->rows[0], vector), gbx_vec3_dot(matrix->rows[1], vector),
                      gbx_vec3_dot(matrix->rows[2], vector)};
}

gbx_mat3 gbx_mat3_multiply(const gbx_mat3 *a, const gbx_mat3 *b)
{
    gbx_mat3 columns = gbx_mat3_transpose(b);
    gbx_mat3 product;
    for (int row = 0; row < 3; row++) product.rows[row] = gbx_mat3_apply(&columns, a->rows[row]);
    return product;
}
