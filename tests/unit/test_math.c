#include "runtime/core/scalar.h"
#include "tests/unit/reference.h"

static double saturated(double value)
{
    return fmax(-INT32_MAX, fmin(INT32_MAX, value));
}

TEST(products_and_quotients_round_to_the_nearest)
{
    for (int i = 0; i < TRIALS; i++) {
        gbx_fixed a = random_of_any_size(31), b = random_of_any_size(31);
        double product = (double)a * b / GBX_ONE;
        if (fabs(product) < INT32_MAX) assert_near(gbx_mul(a, b), product, 0.501);
        if (b) assert_near(gbx_div(a, b), saturated((double)a * GBX_ONE / b), 0.501);
        assert_near(gbx_to_int(a), floor(a / 4096.0), 0);
    }
    assert_int_equal(gbx_div(1, 0), INT32_MAX);
    assert_int_equal(gbx_div(-1, 0), -INT32_MAX);
    assert_int_equal(gbx_div(INT32_MIN, INT32_MIN), GBX_ONE);
    assert_int_equal(gbx_lerp(GBX_FX(2), GBX_FX(-6), GBX_FX(0.25)), 0);
}

TEST(roots_round_to_the_nearest)
{
    for (int i = 0; i < TRIALS; i++) {
        gbx_fixed value = random_of_any_size(31);
        assert_near(gbx_sqrt(value), sqrt(fmax(value, 0) * GBX_ONE), 0.5);
        uint64_t wide = random_bits() >> i % 64;
        assert_near(gbx_sqrt64(wide), sqrt((double)wide), 0.501);
    }
    assert_int_equal(gbx_sqrt64(UINT64_MAX), UINT32_MAX);
    assert_int_equal(gbx_sqrt32(UINT32_MAX), 65536);
}

TEST(trigonometry)
{
    for (int i = 0; i < TRIALS; i++) {
        gbx_fixed angle = i % 2 ? random_within(GBX_FX(720)) : random_of_any_size(31);
        assert_near(gbx_sin(angle), sin(radians(angle)) * GBX_ONE, 1);
        assert_near(gbx_cos(angle), cos(radians(angle)) * GBX_ONE, 1);
        gbx_fixed wrapped = gbx_wrap_degrees(angle);
        assert_true(wrapped > GBX_FX(-180) && wrapped <= GBX_FX(180));
        assert_int_equal(((int64_t)angle - wrapped) % GBX_FX(360), 0);
        gbx_fixed y = random_of_any_size(31), x = random_of_any_size(31);
        assert_near(gbx_atan2(y, x), atan2(y, x) / radians(1), GBX_FX(0.002));
    }
    for (int quarter = -8; quarter <= 8; quarter++)
        assert_near(gbx_sin(quarter * GBX_FX(90)), round(sin(quarter * M_PI / 2)) * GBX_ONE, 0);
}

TEST(vectors)
{
    for (int i = 0; i < TRIALS; i++) {
        gbx_vec3 a = random_vector(INT32_MAX >> i % 31), b = random_vector(INT32_MAX >> i % 29);
        vector normal = scaled(cross(exact(a), exact(b)), 1.0 / GBX_ONE);
        normal = (vector){saturated(normal.x), saturated(normal.y), saturated(normal.z)};
        double length = sqrt(dot(exact(a), exact(a)));
        assert_near(gbx_vec3_dot(a, b), saturated(dot(exact(a), exact(b)) / GBX_ONE), 0.51);
        assert_vector_near(gbx_vec3_cross(a, b), normal, 0.51);
        assert_near(gbx_vec3_length(a), saturated(length), 0.501);
        vector unit = length > 0 ? with_length(exact(a), GBX_ONE) : exact(a);
        assert_vector_near(gbx_vec3_normalize(a), unit, 0.6);
    }
    assert_int_equal(gbx_vec3_distance(GBX_VEC3(-3000, 1, 0), GBX_VEC3(0, 1, 4000)), GBX_FX(5000));
    assert_vector_near(gbx_vec3_lerp(GBX_VEC3(0, 4, 8), GBX_VEC3(4, 0, 8), GBX_FX(0.25)),
                       exact(GBX_VEC3(1, 3, 8)), 0);
}

TEST(matrices)
{
    for (int i = 0; i < TRIALS; i++) {
        gbx_vec3 first = random_angles(), second = random_angles(), v = random_vector(GBX_ONE);
        /* Looking nearly straight down is where Euler angles are hardest to recover. */
        if (i % 4 == 0) first.x = GBX_FX(90) + random_of_any_size(14);
        gbx_mat3 a = gbx_mat3_from_euler(first), b = gbx_mat3_from_euler(second);
        gbx_mat3 both = gbx_mat3_multiply(&b, &a), inverse = gbx_mat3_transpose(&a);
        vector once = rotated(exact(v), first);
        assert_vector_near(gbx_mat3_apply(&a, v), once, 3);
        assert_vector_near(gbx_mat3_apply(&both, v), rotated(once, second), 5);
        assert_vector_near(gbx_mat3_apply(&inverse, gbx_mat3_apply(&a, v)), exact(v), 5);
        vector again = rotated(exact(v), gbx_mat3_to_euler(&a));
        assert_vector_near(gbx_mat3_apply(&a, v), again, i % 4 ? 36 : 48);
    }
}

TEST(quaternions)
{
    for (int i = 0; i < TRIALS; i++) {
        gbx_vec3 angles = random_angles(), axis = random_vector(GBX_FX(9));
        gbx_vec3 v = random_vector(GBX_ONE);
        gbx_fixed angle = random_within(GBX_FX(179)), t = gbx_abs(random_within(GBX_ONE));
        gbx_quat from = gbx_quat_from_euler(angles), step = gbx_quat_from_axis_angle(axis, angle);
        gbx_quat to = gbx_quat_normalize(gbx_quat_multiply(step, from));
        vector start = rotated(exact(v), angles);
        assert_vector_near(gbx_quat_rotate(from, v), start, 16);
        assert_vector_near(gbx_quat_rotate(to, v), turned(start, exact(axis), angle), 16);
        assert_vector_near(gbx_quat_rotate(gbx_quat_inverse(step), v),
                           turned(exact(v), exact(axis), -angle), 12);
        if (i % 2) to = (gbx_quat){-to.x, -to.y, -to.z, -to.w};
        assert_vector_near(gbx_quat_rotate(gbx_quat_slerp(from, to, t), v),
                           turned(start, exact(axis), (double)angle * t / GBX_ONE), 24);
    }
    assert_int_equal(gbx_quat_normalize((gbx_quat){0}).w, GBX_ONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(products_and_quotients_round_to_the_nearest),
        cmocka_unit_test(roots_round_to_the_nearest),
        cmocka_unit_test(trigonometry),
        cmocka_unit_test(vectors),
        cmocka_unit_test(matrices),
        cmocka_unit_test(quaternions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
