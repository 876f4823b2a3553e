#include "formats/schema.h"
#include "tests/unit/unit.h"
#include "tools/base/object_file.h"

static bool lists(GPtrArray *names, const char *name)
{
    return g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL);
}

static gbx_object_file *engine_object_defining(const char *symbol)
{
    g_autoptr(GPtrArray) objects =
        g_ptr_array_new_with_free_func((GDestroyNotify)gbx_object_file_free);
    assert_true(gbx_archive_read(GBX_TEST_DATA "/libgreybox.a", objects, NULL));
    for (guint i = 0; i < objects->len; i++)
        if (lists(((gbx_object_file *)objects->pdata[i])->defined, symbol))
            return g_ptr_array_steal_index(objects, i);
    fail_msg("nothing defines %s", symbol);
    return NULL;
}

TEST(symbols_and_sections_are_found)
{
    g_autoptr(gbx_object_file) arena = engine_object_defining("gbx_arena_take");
    assert_true(lists(arena->undefined, "gbx_fail"));
    assert_null(gbx_object_file_section(arena, ".gbx_schema"));

    g_autoptr(gbx_object_file) camera = engine_object_defining("gbx_camera_type");
    g_autoptr(GBytes) schema = gbx_object_file_section(camera, ".gbx_schema");
    const char *record = g_bytes_get_data(schema, NULL);
    assert_string_equal(record + offsetof(gbx_schema_component, c_name), "gbx_camera");
}

TEST(a_damaged_file_is_never_read_past_its_end)
{
    g_autoptr(gbx_object_file) camera = engine_object_defining("gbx_camera_type");
    gsize whole;
    const guint8 *original = g_bytes_get_data(camera->bytes, &whole);
    for (int i = 0; i < 300; i++) {
        gsize size = i % 4 ? whole : 1 + random_bits() % whole;
        guint8 *data = g_memdup2(original, size);
        /* The tables are at the end. */
        for (int j = 0; j < 20; j++)
            data[size - 1 - random_bits() % MIN(size, 2000)] = (guint8)random_bits();
        if (i % 10 == 0) data[0] = 0;
        g_autoptr(GBytes) bytes = g_bytes_new_take(data, size);
        g_autoptr(GError) error = NULL;
        g_autoptr(gbx_object_file) object = gbx_object_file_parse("x.o", bytes, &error);
        g_autoptr(GBytes) schema = object ? gbx_object_file_section(object, ".gbx_schema") : NULL;
        assert_true(!schema || g_bytes_get_size(schema) <= size);
        if (i % 10 == 0) assert_string_equal(error->message, "x.o is not a MIPS object file");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(symbols_and_sections_are_found),
        cmocka_unit_test(a_damaged_file_is_never_read_past_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
