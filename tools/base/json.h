/* A JSON document that remembers where everything stood. It accepts comments and trailing commas,
 * keeps members in order, and keeps duplicates for the reader to report. */
#pragma once

#include "tools/base/error.h"

typedef enum {
    GBX_JSON_NULL,
    GBX_JSON_BOOLEAN,
    GBX_JSON_NUMBER,
    GBX_JSON_STRING,
    GBX_JSON_ARRAY,
    GBX_JSON_OBJECT,
} gbx_json_type;

typedef struct gbx_json {
    gbx_json_type type;
    char *key; /* of an object's member */
    char *string;
    double number; /* also 0 or 1 for a boolean, and what a string spells of either */
    GPtrArray *children;
    int line;
    gsize start, end; /* the value's bytes in the text */
    gsize from;       /* where its key starts, or else `start` */
} gbx_json;

/** An error's message starts with `line:column: `. */
gbx_json *gbx_json_parse(const char *text, GError **error);

/** The one value that starts at a byte, or NULL. Its lines are counted from there. */
gbx_json *gbx_json_parse_at(const char *text, gsize at);

/** Where the spaces and comments from a byte on end. */
gsize gbx_json_skip_blanks(const char *text, gsize at);

void gbx_json_free(gbx_json *json);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_json, gbx_json_free)

/** Makes a value a string, and takes the text. */
void gbx_json_take_string(gbx_json *json, char *text);

/** Whether it is a number, in quotes or not. */
bool gbx_json_number(const gbx_json *json, double *number);

/* These take NULL, and values of the wrong type, as empty. */

guint gbx_json_length(const gbx_json *json);
const gbx_json *gbx_json_at(const gbx_json *json, guint index);

/** In any letter case. */
const gbx_json *gbx_json_member(const gbx_json *object, const char *key);
