/* The cooker's faces. */
#include "tests/unit/unit.h"
#include "tools/cook/surface/surface.h"

TEST(halving_long_edges_keeps_how_every_face_is_sorted)
{
    const gbx_triangle large = {{{{0, 0, 0}}, {{0, 0, 8}}, {{8, 0, 0}}}},
                       small = {{{{0, 1, 0}}, {{0, 1, 1}}, {{1, 1, 0}}}, .material = 1};
    g_autoptr(GArray) triangles = g_array_new(FALSE, FALSE, sizeof(gbx_triangle));
    g_array_append_vals(triangles, (gbx_triangle[]){large, small}, 2);
    g_autoptr(gbx_surface) surface = gbx_surface_on_grid(triangles, (gint32[3]){0}, 8);
    g_array_index(surface->faces, gbx_face, 0).layering.bias = 64;
    g_array_index(surface->faces, gbx_face, 1).layering.is_decal = true;

    gbx_surface_bisect(surface, 4 * 256);
    assert_true(surface->faces->len > 3);
    for (guint i = 0; i < surface->faces->len; i++) {
        const gbx_face *face = &g_array_index(surface->faces, gbx_face, i);
        assert_true(face->layering.bias == (face->material ? 0 : 64));
        assert_int_equal(face->layering.is_decal, face->material);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(halving_long_edges_keeps_how_every_face_is_sorted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
