#include "tools/project/json_tree.h"

static gbx_json *new_value(gbx_json_type type)
{
    gbx_json *json = g_new0(gbx_json, 1);
    json->type = type;
    if (type == GBX_JSON_ARRAY || type == GBX_JSON_OBJECT)
        json->children = g_ptr_array_new_with_free_func((GDestroyNotify)gbx_json_free);
    return json;
}

gbx_json *gbx_json_new_object(void)
{
    return new_value(GBX_JSON_OBJECT);
}

gbx_json *gbx_json_new_string(const char *text)
{
    gbx_json *json = new_value(GBX_JSON_STRING);
    gbx_json_take_string(json, g_utf8_make_valid(text, -1));
    return json;
}

gbx_json *gbx_json_new_number(double number)
{
    gbx_json *json = new_value(GBX_JSON_NUMBER);
    json->number = number;
    return json;
}

gbx_json *gbx_json_new_boolean(bool value)
{
    gbx_json *json = new_value(GBX_JSON_BOOLEAN);
    json->number = value;
    return json;
}

gbx_json *gbx_json_new_triple(const double parts[3])
{
    gbx_json *json = new_value(GBX_JSON_ARRAY);
    for (int i = 0; i < 3; i++) g_ptr_array_add(json->children, gbx_json_new_number(parts[i]));
    return json;
}

gbx_json *gbx_json_copy(const gbx_json *json)
{
    gbx_json *copy = new_value(json->type);
    GPtrArray *children = copy->children;
    *copy = *json;
    copy->key = g_strdup(json->key);
    copy->string = g_strdup(json->string);
    copy->children = children;
    for (guint i = 0; i < gbx_json_length(json); i++)
        g_ptr_array_add(children, gbx_json_copy(gbx_json_at(json, i)));
    return copy;
}

static void forget_lines(gbx_json *json)
{
    json->line = 0;
    for (guint i = 0; i < gbx_json_length(json); i++) forget_lines(json->children->pdata[i]);
}

gbx_json *gbx_json_from_text(const char *text)
{
    gbx_json *json = gbx_json_parse(text, NULL);
    if (json) forget_lines(json);
    return json;
}

gbx_json *gbx_json_set(gbx_json *object, const char *key, gbx_json *value)
{
    char *own_key = g_strdup(key);
    g_free(value->key);
    value->key = own_key;
    guint index = object->children->len;
    if (g_ptr_array_find(object->children, gbx_json_member(object, own_key), &index))
        g_ptr_array_remove_index(object->children, index);
    g_ptr_array_insert(object->children, (gint)index, value);
    return value;
}

void gbx_json_remove(gbx_json *object, const char *key)
{
    g_ptr_array_remove(object->children, (gpointer)gbx_json_member(object, key));
}

gbx_json *gbx_json_object_in(gbx_json *object, const char *key)
{
    const gbx_json *member = gbx_json_member(object, key);
    return member && member->type == GBX_JSON_OBJECT
               ? (gbx_json *)member
               : gbx_json_set(object, key, gbx_json_new_object());
}
