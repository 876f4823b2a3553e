/* JSON that the tools put together, to be read like a part of a user's file. What they make up is
 * on line zero. */
#pragma once

#include "tools/base/json.h"

gbx_json *gbx_json_new_object(void);
gbx_json *gbx_json_new_string(const char *text);
gbx_json *gbx_json_new_number(double number);
gbx_json *gbx_json_new_boolean(bool value);
gbx_json *gbx_json_new_triple(const double parts[3]);
gbx_json *gbx_json_copy(const gbx_json *json);

/** NULL if the text is no JSON. */
gbx_json *gbx_json_from_text(const char *text);

/** Takes the value, and returns it. It replaces a member of that name in any letter case. */
gbx_json *gbx_json_set(gbx_json *object, const char *key, gbx_json *value);
void gbx_json_remove(gbx_json *object, const char *key);

/** The member of that name, which becomes an empty object unless it is an object. */
gbx_json *gbx_json_object_in(gbx_json *object, const char *key);
