#include <string.h>

#include "tests/unit/unit.h"
#include "tools/base/json.h"
#include "tools/base/json_writer.h"

static const char sample[] = "{ // a comment\r\n"
                             "  \"list\": [-1.5e2, true, null,], /* and\nanother */\r"
                             "  \"text\": \"é\\n\\u00e9\\ud83d\\ude00\\\\\" }";

TEST(values_remember_where_they_stood)
{
    g_autoptr(gbx_json) json = gbx_json_parse(sample, NULL);
    const gbx_json *list = gbx_json_member(json, "LIST"), *text = gbx_json_member(json, "text");
    const gbx_json *number = gbx_json_at(list, 0);
    assert_int_equal(gbx_json_length(list), 3);
    assert_near(number->number, -150, 0);
    assert_int_equal(number->start, strstr(sample, "-1.5e2") - sample);
    assert_int_equal(number->end - number->start, strlen("-1.5e2"));
    assert_int_equal(gbx_json_at(list, 1)->type, GBX_JSON_BOOLEAN);
    assert_int_equal(gbx_json_at(list, 2)->type, GBX_JSON_NULL);
    assert_string_equal(text->string, "é\né😀\\");
    assert_int_equal(list->line, 2);
    assert_int_equal(text->line, 4);
}

TEST(errors_give_the_line_column_and_cause)
{
    g_autofree char *deep = g_strnfill(100000, '[');
    const char *const cases[][2] = {
        {"", "1:1: *the file ends here"},
        {"{\"é\": 1\n  \"b\": 2}", "2:3: expected a comma or }"},
        {"{\"é\" 1}", "1:6: expected a colon*"},
        {"{'a': 1}", "1:2: *plain double quotes"},
        {"[\"assets\\models\"]", "1:9: *in a path, write /*"},
        {"[\"\\ud83d\"]", "*no character"},
        {"[\"\\u0000\"]", "*no character"},
        {"[1e999]", "1:2: expected a value*"},
        {"[nan]", "1:2: expected a value*"},
        {"[1] /* ", "1:5: *never closed"},
        {"{}}", "1:3: *too many?"},
        {deep, "*nested too deeply"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(gbx_json_parse(cases[i][0], &error));
        if (!g_pattern_match_simple(cases[i][1], error->message))
            fail_msg("\"%s\" is not \"%s\"", error->message, cases[i][1]);
    }
}

TEST(damaged_text_gives_a_value_or_an_error)
{
    static const char marks[] = "{}[]\",:\\/*u1 \n";
    for (int i = 0; i < TRIALS; i++) {
        size_t length = i % 2 ? strlen(sample) : 1 + random_bits() % strlen(sample);
        g_autofree char *text = g_strndup(sample, length);
        text[random_bits() % length] = marks[random_bits() % strlen(marks)];
        g_autofree char *valid = g_utf8_make_valid(text, -1);
        g_autoptr(GError) error = NULL;
        g_autoptr(gbx_json) json = gbx_json_parse(valid, &error);
        assert_true(!json != !error);
    }
}

TEST(the_writer_escapes_and_trims)
{
    g_autoptr(GString) out = g_string_new(NULL);
    gbx_json_open_object(out, NULL);
    gbx_json_put_string(out, "a\"", "\\\n\xFF[");
    gbx_json_put_vector(out, "v", (double[]){100, -0.0001, 1.2504}, 3);
    gbx_json_put_boolean(out, "b", false);
    gbx_json_close_object(out);
    assert_string_equal(out->str,
                        "{\"a\\\"\": \"\\\\\\u000a\uFFFD[\", \"v\": [100, 0, 1.25], \"b\": false}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_remember_where_they_stood),
        cmocka_unit_test(errors_give_the_line_column_and_cause),
        cmocka_unit_test(damaged_text_gives_a_value_or_an_error),
        cmocka_unit_test(the_writer_escapes_and_trims),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
