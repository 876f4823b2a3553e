/* Writes JSON on one line. `key` is NULL for the outermost value and in arrays. */
#pragma once

#include "tools/base/error.h"

void gbx_json_open_object(GString *out, const char *key);
void gbx_json_close_object(GString *out);
void gbx_json_open_array(GString *out, const char *key);
void gbx_json_close_array(GString *out);

void gbx_json_put_string(GString *out, const char *key, const char *text);
void gbx_json_put_boolean(GString *out, const char *key, bool value);
void gbx_json_put_null(GString *out, const char *key);
void gbx_json_put_integer(GString *out, const char *key, gint64 value);

/** With at most `decimals` digits after the point, and no trailing zeros. */
void gbx_json_put_number(GString *out, const char *key, double value, int decimals);
void gbx_json_put_numbers(GString *out, const char *key, const double *parts, guint count,
                          int decimals);
void gbx_json_put_vector(GString *out, const char *key, const double parts[3], int decimals);

/** A text as a JSON string. */
char *gbx_json_quote(const char *text);
