#include "tools/editor/document/outline.h"

#include "tools/project/source_node.h"

static void find_lists(GHashTable *lists, const gbx_json *list)
{
    for (guint i = 0; i < gbx_json_length(list); i++) {
        g_hash_table_insert(lists, (gpointer)gbx_json_at(list, i), (gpointer)list);
        find_lists(lists, gbx_json_member(gbx_json_at(list, i), "children"));
    }
}

static void find_source_nodes(gbx_outline *outline, const gbx_level *level)
{
    for (guint i = 0; i < level->node_lists->len; i++) {
        const GPtrArray *nodes = level->node_lists->pdata[i];
        for (guint j = 0; j < nodes->len; j++) {
            const gbx_source_node *node = nodes->pdata[j];
            if (!node->has_own_actor) continue;
            const gbx_item *owner = &outline->items[node->owner];
            if (owner->origin != GBX_ORIGIN_FILE || !gbx_json_member(owner->holder, "source"))
                continue;
            gbx_item *item = &outline->items[node->actor];
            item->origin = GBX_ORIGIN_SOURCE;
            item->holder = owner->holder;
            item->override = node->path;
        }
    }
}

char *gbx_key_of_id(const char *id)
{
    return g_strconcat("id ", id, NULL);
}

/* `uses` counts the actors that would have had each key. */
static char *key_for(const gbx_item *item, GHashTable *uses)
{
    const gbx_scene_node *node = item->node;
    char *key = node->id && node->scope < 0
                    ? gbx_key_of_id(node->id)
                    : g_strconcat(item->parent ? item->parent->key : "", "/", node->name, NULL);
    const guint before = GPOINTER_TO_UINT(g_hash_table_lookup(uses, key));
    char *unique = before ? g_strdup_printf("%s\n%u", key, before) : g_strdup(key);
    g_hash_table_insert(uses, key, GUINT_TO_POINTER(before + 1));
    return unique;
}

gbx_outline gbx_outline_of_scene(const gbx_scene *scene)
{
    const guint count = scene ? scene->actors->len : 0;
    gbx_outline outline = {g_new0(gbx_item, count + 1), count,
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    if (!scene) return outline;
    g_autoptr(GHashTable) lists = g_hash_table_new(NULL, NULL),
                          uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    find_lists(lists, gbx_json_member(scene->json, scene->is_prefab ? "children" : "actors"));
    for (guint i = 0; i < count; i++) {
        const gbx_scene_node *node = scene->actors->pdata[i];
        gbx_item *item = &outline.items[i];
        *item = (gbx_item){node, (gint32)i, .origin = GBX_ORIGIN_PREFAB,
                           .list = g_hash_table_lookup(lists, node->json),
                           .parent = node->parent < 0 ? NULL : &outline.items[node->parent]};
        if (item->list || node->json == scene->json || node->is_scene) {
            item->origin = node->is_scene ? GBX_ORIGIN_SCENE : GBX_ORIGIN_FILE;
            item->holder = item->list ? node->json : scene->json;
        }
        item->key = key_for(item, uses);
        g_hash_table_replace(outline.by_key, item->key, item);
    }
    for (guint i = 0; i < scene->levels->len; i++)
        find_source_nodes(&outline, scene->levels->pdata[i]);
    return outline;
}

void gbx_outline_clear(gbx_outline *outline)
{
    g_clear_pointer(&outline->items, g_free);
    g_clear_pointer(&outline->by_key, g_hash_table_unref);
    outline->count = 0;
}

gbx_item *gbx_outline_find(const gbx_outline *outline, const char *key)
{
    return key ? g_hash_table_lookup(outline->by_key, key) : NULL;
}

static char *first_match(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static bool starts_with_word(const char *text, const char *word)
{
    return *word && g_str_has_prefix(text, word) && !g_ascii_isalnum(text[strlen(word)]);
}

static bool is_made_of(const gbx_scene_node *node, const char *text)
{
    for (guint i = 0; i < node->components->len; i++) {
        const gbx_component *component = node->components->pdata[i];
        if (!component->type->built_in && strstr(text, component->type->file)) return true;
        for (guint j = 0; j < component->references->len; j++) {
            const char *asset = g_array_index(component->references, gbx_reference, j).asset;
            if (asset && starts_with_word(text, asset)) return true;
        }
    }
    return false;
}

gbx_item *gbx_outline_blame(const gbx_outline *outline, const gbx_scene *scene, const char *text)
{
    g_autofree char *name = first_match("(?:actor|node) \"([^\"]*)\"", text),
                    *digits = first_match("\\(line ([0-9]+)\\)$", text);
    const gint64 line = digits && scene && g_str_has_prefix(text, scene->path)
                            ? g_ascii_strtoll(digits, NULL, 10)
                            : 0;
    gbx_item *found = NULL;
    GBX_EACH_ITEM (item, outline) {
        const gbx_scene_node *node = item->node;
        const bool fits = name ? g_str_equal(node->path, name) || g_str_equal(node->name, name) ||
                                     g_strcmp0(item->override, name) == 0
                               : starts_with_word(text, node->name) || is_made_of(node, text);
        /* Of several with one name, it is the last that starts above the line. */
        if (fits && (!found || (item->holder && item->holder->line <= line))) found = item;
    }
    return found;
}

const gbx_json *gbx_item_written(const gbx_item *item)
{
    return item->override
               ? gbx_json_member(gbx_json_member(item->holder, "overrides"), item->override)
               : item->holder;
}

bool gbx_item_is_within(const gbx_item *item, const gbx_item *top)
{
    while (item && item != top) item = item->parent;
    return item != NULL;
}

bool gbx_item_is_in_selection(const gbx_item *item)
{
    while (item && !item->selected) item = item->parent;
    return item != NULL;
}
