#include "tools/base/user_settings.h"

#include <string.h>

#include "tools/base/files.h"
#include "tools/base/text.h"

static char *settings_path(void)
{
    return g_build_filename(g_get_user_config_dir(), "greybox", "settings.ini", NULL);
}

static GKeyFile *load(const char *path, GError **error)
{
    g_autoptr(GKeyFile) settings = g_key_file_new();
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) return g_steal_pointer(&settings);
    g_autofree char *text = gbx_text_read(path, error);
    if (text &&
        g_key_file_load_from_data(settings, text, strlen(text), G_KEY_FILE_KEEP_COMMENTS, error))
        return g_steal_pointer(&settings);
    gbx_blame_file(error, path);
    return NULL;
}

bool gbx_user_setting_get(const char *group, const char *key, char **value, GError **error)
{
    g_autofree char *path = settings_path();
    g_autoptr(GKeyFile) settings = load(path, error);
    *value = NULL;
    if (!settings) return false;
    if (!g_key_file_has_key(settings, group, key, NULL)) return true;
    g_autoptr(GError) invalid = NULL;
    *value = g_key_file_get_string(settings, group, key, &invalid);
    return !invalid || gbx_set_error(error, "%s: %s", path, invalid->message);
}

bool gbx_user_setting_set(const char *group, const char *key, const char *value, GError **error)
{
    g_autofree char *path = settings_path();
    if (value && !g_utf8_validate(value, -1, NULL))
        return gbx_set_error(error, "%s: only UTF-8 can be kept here, and %s is not", path, value);
    g_autoptr(GKeyFile) settings = load(path, error);
    if (!settings) return false;
    if (value)
        g_key_file_set_string(settings, group, key, value);
    else
        g_key_file_remove_key(settings, group, key, NULL);
    gsize size;
    char *text = g_key_file_to_data(settings, &size, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, size);
    return gbx_file_save(path, bytes, error) || gbx_blame_file(error, path);
}
