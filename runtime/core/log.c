#include <greybox/log.h>

#include "runtime/core/probe.h"

void gbx_log(const char *format, ...)
{
    static volatile char ring[GBX_LOG_BYTES];
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    size_t length = gbx_format_list(line, sizeof line, format, arguments);
    va_end(arguments);

    /* The count moves last, so the player never sees half a line. */
    uint32_t written = gbx_the_probe.log_written;
    for (size_t i = 0; i <= length; i++) ring[written++ % GBX_LOG_BYTES] = line[i];
    gbx_the_probe.log = gbx_address_of(ring);
    gbx_the_probe.log_written = written;
}
