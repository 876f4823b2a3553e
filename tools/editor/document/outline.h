/* A scene's actors as the editor knows them: what each is called from one edit to the next, and
 * where its changes are written. */
#pragma once

#include "tools/project/scene.h"

typedef enum {
    GBX_ORIGIN_FILE,   /* written in the document */
    GBX_ORIGIN_SOURCE, /* a node of a model file, changed through its owner's `overrides` */
    GBX_ORIGIN_PREFAB, /* written in another file */
    GBX_ORIGIN_SCENE,  /* it holds the scene's script */
} gbx_origin;

typedef struct gbx_item {
    const gbx_scene_node *node;
    gint32 index;
    char *key; /* from its id, or else its path */
    gbx_origin origin;
    const gbx_json *holder; /* the object in the document that its changes go into, or NULL */
    const gbx_json *list;   /* that it is written in, or NULL */
    const char *override;   /* its key under the holder's `overrides`, or NULL */
    struct gbx_item *parent;
    bool selected;
} gbx_item;

typedef struct {
    gbx_item *items; /* in the order of the scene's actors */
    guint count;
    GHashTable *by_key;
} gbx_outline;

#define GBX_EACH_ITEM(item, outline) \
    for (gbx_item *item = (outline)->items; item != (outline)->items + (outline)->count; item++)

/** `scene` may be NULL. */
gbx_outline gbx_outline_of_scene(const gbx_scene *scene);
void gbx_outline_clear(gbx_outline *outline);

/** NULL if there is none, or `key` is NULL. */
gbx_item *gbx_outline_find(const gbx_outline *outline, const char *key);

/** The one that a diagnostic is about, or NULL. */
gbx_item *gbx_outline_blame(const gbx_outline *outline, const gbx_scene *scene, const char *text);

/** The keys that the document gives it, or NULL. */
const gbx_json *gbx_item_written(const gbx_item *item);

/** True of `top` itself too. */
bool gbx_item_is_within(const gbx_item *item, const gbx_item *top);

/** Whether it or one of its parents is selected. `item` may be NULL. */
bool gbx_item_is_in_selection(const gbx_item *item);

char *gbx_key_of_id(const char *id);
