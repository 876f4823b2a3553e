/* Settings that belong to the user and to no project. Errors name the settings' file. */
#pragma once

#include "tools/base/error.h"

/** `*value` becomes NULL if the setting is not there. */
bool gbx_user_setting_get(const char *group, const char *key, char **value, GError **error);

/** A NULL value removes it. The other settings stay. */
bool gbx_user_setting_set(const char *group, const char *key, const char *value, GError **error);
