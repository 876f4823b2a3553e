/* The desktop's twin of the crash screen. */
#include <greybox/log.h>
#include <stdio.h>
#include <stdlib.h>

void gbx_fail(const char *function, const char *file, int line, const char *condition,
              const char *format, ...)
{
    char message[256];
    va_list arguments;
    va_start(arguments, format);
    gbx_format_list(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s:%d: %s: %s%s\n", file, line, function, condition ? condition : "", message);
    abort();
}
