#include "runtime/core/scalar.h"

static gbx_fixed narrow(int32_t product)
{
    return gbx_round_shift(product, GBX_FIXED_BITS);
}

gbx_quat gbx_quat_from_axis_angle(gbx_vec3 axis, gbx_fixed degrees)
{
    gbx_vec3 part = gbx_vec3_scale(gbx_vec3_normalize(axis), gbx_sin(degrees / 2));
    return gbx_quat_normalize((gbx_quat){part.x, part.y, part.z, gbx_cos(degrees / 2)});
}

gbx_quat gbx_quat_from_euler(gbx_vec3 degrees)
{
    gbx_quat pitch = {gbx_sin(degrees.x / 2), 0, 0, gbx_cos(degrees.x / 2)};
    gbx_quat turn = {0, gbx_sin(degrees.y / 2), 0, gbx_cos(degrees.y / 2)};
    gbx_quat roll = {0, 0, gbx_sin(degrees.z / 2), gbx_cos(degrees.z / 2)};
    return gbx_quat_multiply(gbx_quat_multiply(turn, pitch), roll);
}

gbx_quat gbx_quat_multiply(gbx_quat a, gbx_quat b)
{
    return (gbx_quat){narrow(a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y),
                      narrow(a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x),
                      narrow(a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w),
                      narrow(a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z)};
}

gbx_quat gbx_quat_inverse(gbx_quat rotation)
{
    return (gbx_quat){-rotation.x, -rotation.y, -rotation.z, rotation.w};
}

static int64_t dot(gbx_quat a, gbx_quat b)
{
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y + (int64_t)a.z * b.z + (int64_t)a.w * b.w;
}

gbx_quat gbx_quat_normalize(gbx_quat rotation)
{
    gbx_fixed length = gbx_saturate(gbx_sqrt64((uint64_t)dot(rotation, rotation)));
    if (length == 0) return GBX_QUAT_IDENTITY;
    return (gbx_quat){gbx_div(rotation.x, length), gbx_div(rotation.y, length),
                      gbx_div(rotation.z, length), gbx_div(rotation.w, length)};
}

gbx_quat gbx_quat_slerp(gbx_quat from, gbx_quat to, gbx_fixed t)
{
    if (dot(from, to) < 0) to = (gbx_quat){-to.x, -to.y, -to.z, -to.w};
    gbx_quat step = gbx_quat_multiply(gbx_quat_inverse(from), to);
    gbx_vec3 axis = {step.x, step.y, step.z};
    gbx_fixed degrees = 2 * gbx_atan2(gbx_vec3_length(axis), step.w);
    return gbx_quat_multiply(from, gbx_quat_from_axis_angle(axis, gbx_mul(degrees, t)));
}

gbx_mat3 gbx_quat_to_mat3(gbx_quat rotation)
{
    int32_t x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    return (gbx_mat3){{
        {GBX_ONE - narrow(2 * (y * y + z * z)), narrow(2 * (x * y - z * w)),
         narrow(2 * (x * z + y * w))},
        {narrow(2 * (x * y + z * w)), GBX_ONE - narrow(2 * (x * x + z * z)),
         narrow(2 * (y * z - x * w))},
        {narrow(2 * (x * z - y * w)), narrow(2 * (y * z + x * w)),
         GBX_ONE - narrow(2 * (x * x + y * y))},
    }};
}

gbx_vec3 gbx_quat_rotate(gbx_quat rotation, gbx_vec3 vector)
{
    gbx_mat3 matrix = gbx_quat_to_mat3(rotation);
    return gbx_mat3_apply(&matrix, vector);
}
