/* A workspace on a small project in a scratch folder. */
#pragma once

#include "tests/unit/unit.h"
#include "tools/base/files.h"
#include "tools/base/installation.h"
#include "tools/editor/document/mesh_commands.h"
#include "tools/import/import_memory.h"

/* With a byte-order mark, Windows' line ends, comments, trailing commas, and things that no version
 * of the editor knows. */
#define SCENE_TEXT                                                                              \
    "\xEF\xBB\xBF// The yard.\r\n{ \"format\": 1, \"mystery\": [1, 2],\r\n  \"actors\": [\r\n"  \
    "    { \"name\": \"Camera\", \"components\": { \"Camera\": {},\r\n"                         \
    "        \"FollowCamera\": { \"target\": \"Door\" } } }, // the view\r\n"                   \
    "    {\r\n      \"name\": \"House\",\r\n      \"position\": [1.50, 0, 0],\r\n"              \
    "      \"rotation\": [0, 90, 0],\r\n      \"children\": [\r\n"                              \
    "        { \"name\": \"Door\", /* creaks */ \"script\": { \"Gone\": { \"a\": 1 } }, },\r\n" \
    "      ],\r\n    },\r\n"                                                                    \
    "    { \"name\": \"Cube\", \"components\": { \"Mesh\": { \"model\": \"builtin:cube\" } } "  \
    "},\r\n"                                                                                    \
    "    { \"name\": \"Level\", \"source\": \"assets/level.obj\" },\r\n"                        \
    "    { \"prefab\": \"prefabs/lamp.json\" },\r\n  ],\r\n}\r\n"

static gbx_scratch *folder;
static gbx_workspace *work;

static inline void write_file(const char *path, const char *text)
{
    g_autofree char *file = g_build_filename(folder, path, NULL);
    assert_true(gbx_file_write(file, text, strlen(text), NULL));
}

static inline char *read_file(const char *path)
{
    g_autofree char *file = g_build_filename(folder, path, NULL);
    char *text = NULL;
    assert_true(g_file_get_contents(file, &text, NULL, NULL));
    return text;
}

static inline void reopen(void)
{
    g_autoptr(gbx_report) report = gbx_report_new();
    g_clear_pointer(&work, gbx_workspace_free);
    work = gbx_workspace_open(folder, report);
    assert_non_null(work);
}

static inline int start_editing(__attribute__((unused)) void **state)
{
    gbx_installation_start(GBX_TEST_DATA "/../../greybox");
    gbx_import_memory_start();
    folder = gbx_scratch_new(NULL);
    g_setenv("XDG_STATE_HOME", folder, TRUE);
    write_file("assets/level.obj", "o Wall\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write_file("prefabs/lamp.json", "{ \"name\": \"Lamp\", \"components\": { \"Light\": {} },\n"
                                    "  \"children\": [{ \"name\": \"Bulb\" }] }");
    return 0;
}

static inline int stop_editing(__attribute__((unused)) void **state)
{
    g_clear_pointer(&work, gbx_workspace_free);
    gbx_scratch_free(folder);
    return 0;
}

static inline int open_afresh(__attribute__((unused)) void **state)
{
    write_file("greybox.json", "{ \"scenes\": [\"scenes/main.json\"] }");
    write_file("scenes/main.json", SCENE_TEXT);
    reopen();
    return 0;
}

/** NULL if there is none. */
static inline gbx_item *item_at(const char *path)
{
    GBX_EACH_ITEM (item, &work->outline)
        if (g_str_equal(item->node->path, path)) return item;
    return NULL;
}

static inline void choose(const char *path)
{
    assert_non_null(item_at(path));
    gbx_workspace_select_item(work, item_at(path), false);
}

static inline bool save(void)
{
    g_autoptr(gbx_report) report = gbx_report_new();
    return gbx_workspace_save(work, report);
}

#define assert_shows(part)                                               \
    do {                                                                 \
        if (!strstr(work->shown->text->str, part))                       \
            fail_msg("%s is not in:\n%s", part, work->shown->text->str); \
    } while (0)
