#include <greybox/log.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/unit/unit.h"

/* Into a buffer of every size, so that the sanitizer sees a byte too many. */
GBX_PRINTF(1) static void check(const char *format, ...)
{
    for (size_t size = 1; size < 40; size += 3) {
        char expected[40], *actual = malloc(size);
        va_list ours, theirs;
        va_start(ours, format);
        va_copy(theirs, ours);
        size_t length = gbx_format_list(actual, size, format, ours);
        vsnprintf(expected, size, format, theirs);
        va_end(ours);
        va_end(theirs);
        assert_string_equal(actual, expected);
        assert_int_equal(length, strlen(expected));
        free(actual);
    }
}

TEST(conversions_match_the_c_library)
{
    for (int i = 0; i < 1000; i++) {
        int n = i ? random_of_any_size(31) : INT32_MIN;
        check("%d %i %u", n, n, n);
        check("%x|%08X|%-9x|", n, n, n);
        check("%6d|%06d|%-6d|", n, n, n);
    }
    check("%c%3c%-3c|100%%", 'a', 'b', 'c');
    check("%s|%6s|%-6s|%2s|%s", "é", "ab", "cd", "long", "");
}

TEST(an_unknown_conversion_is_shown_with_what_follows)
{
    char text[32];
    gbx_format(text, sizeof text, "%d %lld %s", 1, 2LL, "x");
    assert_string_equal(text, "1 %lld %s");
    assert_int_equal(gbx_format(NULL, 0, "nothing"), 0);
}

TEST(fixed_values_show_three_decimals)
{
    for (int i = 0; i < TRIALS; i++) {
        gbx_fixed value = i ? random_of_any_size(31) : INT32_MIN;
        assert_near(strtod(GBX_SHOW(value), NULL), value / 4096.0, 0.000501);
    }
    assert_string_equal(GBX_SHOW(GBX_FX(-1.5)), "-1.500");
    assert_string_equal(GBX_SHOW(-1), "0.000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conversions_match_the_c_library),
        cmocka_unit_test(an_unknown_conversion_is_shown_with_what_follows),
        cmocka_unit_test(fixed_values_show_three_decimals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
