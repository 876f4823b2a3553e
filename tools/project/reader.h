/* Reads values from a user's JSON file, and says what is wrong with them. Every function takes a
 * missing value (NULL) in silence, and leaves its result alone unless it returns true. */
#pragma once

#include "formats/schema.h"
#include "tools/base/json.h"
#include "tools/base/report.h"

typedef struct {
    gbx_report *report;
    const char *file;
    const char *place; /* such as `actor "Cube"`, or NULL */
    const char *owner; /* what the keys belong to, such as "Spinner", or NULL */
} gbx_reader;

/** Parses a file of the given `format` version or an earlier one. NULL after reporting why not. */
gbx_json *gbx_reader_open(const gbx_reader *reader, const char *path, int newest_format);

/** Reports a problem at a value's line, and returns false. */
G_GNUC_PRINTF(3, 4)
bool gbx_reader_fail(const gbx_reader *reader, const gbx_json *json, const char *format, ...);

/** What messages call a value, such as `Spinner.speed`. */
char *gbx_reader_label(const gbx_reader *reader, const gbx_json *json);

/** Reports `KEY must be EXPECTED`, with what it is instead, and returns false. */
bool gbx_reader_expected(const gbx_reader *reader, const gbx_json *json, const char *expected);

/** Checks that it is an object with no key twice, and, unless `keys` is NULL, with no other keys.
 */
bool gbx_read_object(const gbx_reader *reader, const gbx_json *json, const char *const *keys);
bool gbx_read_list(const gbx_reader *reader, const gbx_json *json);

bool gbx_read_string(const gbx_reader *reader, const gbx_json *json, const char **text);
bool gbx_read_boolean(const gbx_reader *reader, const gbx_json *json, bool *value);
bool gbx_read_number(const gbx_reader *reader, const gbx_json *json, double min, double max,
                     double *value);
bool gbx_read_integer(const gbx_reader *reader, const gbx_json *json, gint32 min, gint32 max,
                      gint32 *value);
bool gbx_read_fixed(const gbx_reader *reader, const gbx_json *json, gint32 min, gint32 max,
                    gint32 *value);
bool gbx_read_vector(const gbx_reader *reader, const gbx_json *json, gint32 min, gint32 max,
                     gbx_vec3 *value);
bool gbx_read_pair(const gbx_reader *reader, const gbx_json *json, gint32 min, gint32 max,
                   gbx_vec2 *value);
bool gbx_read_region(const gbx_reader *reader, const gbx_json *json, gbx_region *value);
bool gbx_read_color(const gbx_reader *reader, const gbx_json *json, gbx_color *value);

/** Gives the index of the choice. A number counts as its digits. */
bool gbx_read_choice(const gbx_reader *reader, const gbx_json *json, const char *const *choices,
                     int *index);

/** Gives the choice itself, of whole numbers that are written out. */
bool gbx_read_listed_number(const gbx_reader *reader, const gbx_json *json,
                            const char *const *choices, gint32 *number);

#define GBX_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
