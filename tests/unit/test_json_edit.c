#include "tests/unit/unit.h"
#include "tools/base/json_edit.h"
#include "tools/base/text.h"

#define PATH(...) ((const char *const[]){__VA_ARGS__, NULL})

static void check_set(const char *before, const char *const *path, const char *value,
                      const char *after)
{
    g_autoptr(GString) text = g_string_new(before);
    gbx_json_edit_set(text, 0, path, value, PATH("name", "position", "components"));
    assert_string_equal(text->str, after);
}

TEST(a_new_value_leaves_the_rest_alone)
{
    check_set("{ \"A\" : 1, // one\n\"b\":2 }", PATH("a"), "5", "{ \"A\" : 5, // one\n\"b\":2 }");
    check_set("{\"p\": [1.50, /* up */ 2, 3e0]}", PATH("p"), "[1.5, 7, 3]",
              "{\"p\": [1.50, /* up */ 7, 3e0]}");
    check_set("{\"script\": \"Door\"}", PATH("script", "Door", "speed"), "2",
              "{\"script\": { \"Door\": { \"speed\": 2 } }}");
}

TEST(a_new_key_follows_the_layout)
{
    check_set("{}", PATH("a", "b"), "1", "{ \"a\": { \"b\": 1 } }");
    check_set("{ \"a\": 1 }", PATH("b"), "2", "{ \"a\": 1, \"b\": 2 }");
    check_set("{\r\n\t\"a\": 1 // why\r\n}", PATH("b"), "2",
              "{\r\n\t\"a\": 1, // why\r\n\t\"b\": 2\r\n}");
    check_set("{\n  \"a\": 1,\n}", PATH("b"), "2", "{\n  \"a\": 1,\n  \"b\": 2,\n}");
    check_set("{ \"name\": 1,\n  \"components\": 3 }", PATH("position"), "2",
              "{ \"name\": 1, \"position\": 2,\n  \"components\": 3 }");
    check_set("{\n  \"components\": 3\n}", PATH("name"), "1",
              "{\n  \"name\": 1,\n  \"components\": 3\n}");
}

TEST(a_removed_key_takes_its_line_and_one_comma)
{
    check_set("{\r\n  \"a\": 1,\r\n  \"b\": 2\r\n}", PATH("a"), NULL, "{\r\n  \"b\": 2\r\n}");
    check_set("{\n  \"a\": 1, // kept\n  \"b\": 2\n}", PATH("b"), NULL, "{\n  \"a\": 1 // kept\n}");
    check_set("{ \"a\": 1, // kept\n  \"b\": 2 }", PATH("b"), NULL, "{ \"a\": 1 // kept\n }");
    check_set("{ \"a\": 1, \"b\": 2, }", PATH("b"), NULL, "{ \"a\": 1, }");
    check_set("{ \"a\": 1 }", PATH("b", "c"), NULL, "{ \"a\": 1 }");
}

static void append_blanks(GString *text)
{
    static const char *const blanks[] = {"", " ", "\n", "\r\n  ", " // a, ]\n", "/* , */", "\t"};
    for (int i = 0; i < 2; i++) g_string_append(text, blanks[random_bits() % G_N_ELEMENTS(blanks)]);
}

static guint count_comments(const char *text)
{
    guint count = 0;
    for (; *text; text++) count += *text == '/';
    return count;
}

TEST(a_list_in_any_layout_is_edited_like_an_array)
{
    for (int trial = 0; trial < 2000; trial++) {
        g_autoptr(GString) text = g_string_new("[");
        g_autoptr(GArray) expected = g_array_new(FALSE, FALSE, sizeof(int));
        for (int i = 0, count = (int)(random_bits() % 5); i < count; i++) {
            append_blanks(text);
            g_string_append_printf(text, "%d", i);
            append_blanks(text);
            if (i + 1 < count || random_bits() % 2) g_string_append_c(text, ',');
            g_array_append_val(expected, i);
        }
        append_blanks(text);
        g_string_append_c(text, ']');
        const guint comments = count_comments(text->str);

        g_autoptr(gbx_json) list = gbx_json_parse(text->str, NULL);
        for (guint i = expected->len; i-- > 0;) {
            if (random_bits() % 3) continue;
            gbx_json_edit_remove(text, list, gbx_json_at(list, i));
            g_array_remove_index(expected, i);
        }
        g_autoptr(gbx_json) shorter = gbx_json_parse(text->str, NULL);
        assert_non_null(shorter);
        const guint place = (guint)(random_bits() % (expected->len + 1));
        gbx_json_edit_insert(text, shorter, place, NULL, "99");
        g_array_insert_vals(expected, place, &(int){99}, 1);

        g_autoptr(gbx_json) result = gbx_json_parse(text->str, NULL);
        assert_int_equal(gbx_json_length(result), expected->len);
        for (guint i = 0; i < expected->len; i++)
            assert_int_equal(gbx_json_at(result, i)->number, g_array_index(expected, int, i));
        assert_int_equal(count_comments(text->str), comments);
    }
}

TEST(text_goes_back_to_the_bytes_that_it_came_from)
{
    static const struct {
        const char *bytes;
        gsize size;
    } files[] = {{"\xEF\xBB\xBF{\xC3\xA9}\r\n", 9},
                 {"\xFF\xFE{\0\xE9\0}\0", 8},
                 {"\0{\0\xE9\0}", 6},
                 {"{\xE9}", 3},
                 {"{}", 2}};
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(GBytes) bytes = g_bytes_new_static(files[i].bytes, files[i].size);
        g_autofree char *text = gbx_text_decode(bytes, NULL);
        g_autoptr(GBytes) again = gbx_text_encode(text, bytes);
        assert_true(g_bytes_equal(bytes, again));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_value_leaves_the_rest_alone),
        cmocka_unit_test(a_new_key_follows_the_layout),
        cmocka_unit_test(a_removed_key_takes_its_line_and_one_comma),
        cmocka_unit_test(a_list_in_any_layout_is_edited_like_an_array),
        cmocka_unit_test(text_goes_back_to_the_bytes_that_it_came_from),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
