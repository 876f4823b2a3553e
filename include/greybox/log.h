/** Messages for the terminal, and assertions. */
#pragma once

#include <greybox/types.h>
#include <stdarg.h>

#define GBX_PRINTF(format_index) __attribute__((format(printf, format_index, format_index + 1)))

/** Prints a line of up to 255 bytes in the terminal that runs `greybox run`. It knows %d, %i, %u,
 *  %x, %X, %c, %s, %p and %%, with a width and the flags `0` and `-`. */
GBX_PRINTF(1) void gbx_log(const char *format, ...);

/** Like snprintf with gbx_log's conversions, but returns the length of what fitted. */
GBX_PRINTF(3) size_t gbx_format(char *text, size_t size, const char *format, ...);
size_t gbx_format_list(char *text, size_t size, const char *format, va_list arguments);

typedef struct {
    char text[16];
} gbx_fixed_digits;
gbx_fixed_digits gbx_fixed_to_digits(gbx_fixed value);

/** A gbx_fixed to three decimals, for %s: `gbx_log("y is %s", GBX_SHOW(position.y))`. */
#define GBX_SHOW(value) (gbx_fixed_to_digits(value).text)

/** Stops the game on the crash screen unless `condition` holds. A message in gbx_log's style may
 *  follow the condition. `greybox run` prints it with the function, file and line. */
#define GBX_ASSERT(condition, ...)                                                                 \
    (__builtin_expect(!!(condition), 1)                                                            \
         ? (void)0                                                                                 \
         : gbx_fail(__func__, __FILE__, __LINE__, sizeof("" #__VA_ARGS__) > 1 ? NULL : #condition, \
                    " " __VA_ARGS__))

/** GBX_ASSERT's failure. The message is `condition` if there is one, and `format` otherwise. */
_Noreturn GBX_PRINTF(5) void gbx_fail(const char *function, const char *file, int line,
                                      const char *condition, const char *format, ...);
