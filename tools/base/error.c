#include "tools/base/error.h"

bool gbx_set_error(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(GBX_ERROR, 0, format, arguments));
    va_end(arguments);
    return false;
}

bool gbx_blame_file(GError **error, const char *path)
{
    g_prefix_error(error, "%s: ", path);
    return false;
}
