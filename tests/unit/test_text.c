#include "tests/unit/unit.h"
#include "tools/base/text.h"

#define DECODE(literal) decode(literal, sizeof(literal) - 1)

static const char *decode(const char *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = gbx_text_decode(bytes, &error);
    return g_intern_string(text ? text : error->message);
}

TEST(every_usual_encoding_is_read)
{
    assert_string_equal(DECODE(""), "");
    assert_string_equal(DECODE("{é"), "{é");
    assert_string_equal(DECODE("\xEF\xBB\xBF{é"), "{é");
    assert_string_equal(DECODE("\xFF\xFE{\0\xE9\0"), "{é");
    assert_string_equal(DECODE("\xFE\xFF\0{\0\xE9"), "{é");
    assert_string_equal(DECODE("{\0\xE9\0"), "{é");
    assert_string_equal(DECODE("{\xE9\x80"), "{é€");
    assert_string_equal(DECODE("PK\3\4\0\0"), "this is not a text file; save it as UTF-8");
}

TEST(names_match_in_any_case_and_form)
{
    assert_true(gbx_same_name("CAF\u00C9", "cafe\u0301"));
    assert_false(gbx_same_name("café", "cafe"));
    assert_false(gbx_same_name("\xFF", "a"));
}

TEST(advice_names_a_near_miss_or_lists_the_choices)
{
    const char *const options[] = {"speed", "fov", NULL};
    g_autofree char *near = gbx_advice("SEPED", options), *far = gbx_advice("far", options);
    assert_string_equal(near, "did you mean \"speed\"?");
    assert_string_equal(far, "choose from speed, fov");
}

TEST(a_number_is_finite_and_stands_alone)
{
    double number;
    assert_true(gbx_parse_number(" -1.5e1 ", &number));
    assert_near(number, -15, 0);
    const char *const wrong[] = {"", " ", "1,5", "1 m", "inf", "nan"};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        assert_false(gbx_parse_number(wrong[i], &number));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_usual_encoding_is_read),
        cmocka_unit_test(names_match_in_any_case_and_form),
        cmocka_unit_test(advice_names_a_near_miss_or_lists_the_choices),
        cmocka_unit_test(a_number_is_finite_and_stands_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
