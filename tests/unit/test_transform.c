#include "runtime/world/transform.h"
#include "tests/unit/reference.h"

typedef struct {
    gbx_vec3 position, degrees, scale;
    gbx_transform made;
} placement;

static gbx_fixed random_scale(void)
{
    gbx_fixed size = GBX_FX(1.25) + random_within(GBX_FX(0.75));
    return random_bits() % 4 ? size : -size;
}

static placement random_placement(gbx_fixed reach)
{
    placement p = {.position = random_vector(reach)};
    p.degrees = random_angles();
    p.scale.x = p.scale.y = p.scale.z = random_scale();
    if (random_bits() % 2) p.scale.y = random_scale();
    if (random_bits() % 2) p.scale.z = random_scale();
    gbx_transform_make(&p.made, p.position, p.degrees, p.scale);
    return p;
}

static vector stretched(const placement *p, vector v)
{
    v = (vector){v.x * p->scale.x, v.y * p->scale.y, v.z * p->scale.z};
    return rotated(scaled(v, 1.0 / GBX_ONE), p->degrees);
}

static vector placed(const placement *p, vector v)
{
    return sum(exact(p->position), stretched(p, v));
}

static bool is_mirrored(const placement *p)
{
    return (double)p->scale.x * p->scale.y * p->scale.z < 0;
}

TEST(a_child_lands_within_two_millimetres_even_4_km_out)
{
    for (int i = 0; i < TRIALS; i++) {
        placement parent = random_placement(GBX_FX(4000)), child = random_placement(GBX_ONE);
        gbx_vec3 point = random_vector(GBX_ONE);
        gbx_transform_attach(&child.made, &parent.made);
        assert_vector_near(gbx_transform_point(&child.made, point),
                           placed(&parent, placed(&child, exact(point))), GBX_FX(0.002));
        assert_int_equal((child.made.flags & GBX_TRANSFORM_MIRRORED) != 0,
                         is_mirrored(&parent) != is_mirrored(&child));
    }
}

TEST(the_rotation_faces_where_the_transform_does)
{
    for (int i = 0; i < TRIALS; i++) {
        placement p = random_placement(0);
        gbx_basis rotation;
        gbx_transform_rotation(&rotation, &p.made);
        vector y = with_length(stretched(&p, (vector){0, 1, 0}), 1);
        vector z = with_length(stretched(&p, (vector){0, 0, 1}), GBX_BASIS_ONE);
        assert_vector_near(gbx_basis_axis(&rotation, 2), z, 16);
        assert_vector_near(gbx_basis_axis(&rotation, 0), cross(y, z), 16);
    }
}

TEST(an_undone_direction_is_turned_back)
{
    for (int i = 0; i < TRIALS; i++) {
        placement p = random_placement(0);
        gbx_vec3 direction = gbx_vec3_normalize(random_vector(GBX_ONE));
        vector local = exact(gbx_transform_undo_direction(&p.made, direction));
        assert_vector_near(direction, with_length(stretched(&p, local), GBX_ONE), 4);
    }
}

TEST(a_scale_of_zero_collapses_to_the_position)
{
    gbx_transform flat;
    gbx_transform_make(&flat, GBX_VEC3(1, 2, 3), GBX_VEC3(10, 20, 30), GBX_VEC3(0, 0, 0));
    assert_vector_near(gbx_transform_point(&flat, GBX_VEC3(5, 5, 5)), exact(GBX_VEC3(1, 2, 3)), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_lands_within_two_millimetres_even_4_km_out),
        cmocka_unit_test(the_rotation_faces_where_the_transform_does),
        cmocka_unit_test(an_undone_direction_is_turned_back),
        cmocka_unit_test(a_scale_of_zero_collapses_to_the_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
