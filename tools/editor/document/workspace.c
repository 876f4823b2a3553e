#include "tools/editor/document/workspace.h"

#include "tools/base/files.h"
#include "tools/base/text.h"

gbx_workspace *gbx_workspace_open(const char *folder, gbx_report *report)
{
    gbx_project *project = gbx_project_load(folder, report);
    if (!project) return NULL;
    g_autoptr(gbx_workspace) work = g_new(gbx_workspace, 1);
    *work = (gbx_workspace){
        g_strdup(project->folder),
        g_ptr_array_new_with_free_func((GDestroyNotify)gbx_document_free),
        .history = gbx_history_new(),
        .catalog = gbx_catalog_load(project->folder),
        .selection = g_ptr_array_new_with_free_func(g_free),
        .project = project,
    };
    g_autoptr(GError) error = NULL;
    g_autofree char *advice = NULL,
                    *settings = gbx_project_find_file(project, GBX_PROJECT_FILE, &advice);
    work->settings = gbx_workspace_document(work, settings ? settings : GBX_PROJECT_FILE, &error);
    if (!work->settings) {
        gbx_report_error(report, NULL, error);
        return NULL;
    }
    if (project->scene_paths->len)
        work->shown = gbx_workspace_document(work, project->scene_paths->pdata[0], NULL);
    gbx_workspace_reload(work);
    return g_steal_pointer(&work);
}

static void unload(gbx_workspace *work)
{
    gbx_outline_clear(&work->outline);
    g_clear_pointer(&work->scene, gbx_scene_free);
    g_clear_pointer(&work->report, gbx_report_free);
    g_clear_pointer(&work->drafts, g_hash_table_unref);
}

void gbx_workspace_free(gbx_workspace *work)
{
    if (work->drafts) gbx_drafts_use(NULL);
    unload(work);
    gbx_project_free(work->project);
    gbx_catalog_unref(work->catalog);
    gbx_history_clear(&work->history);
    g_ptr_array_unref(work->selection);
    g_ptr_array_unref(work->documents);
    g_free(work->folder);
    g_free(work);
}

gbx_document *gbx_workspace_document(gbx_workspace *work, const char *path, GError **error)
{
    for (guint i = 0; i < work->documents->len; i++)
        if (g_str_equal(((gbx_document *)work->documents->pdata[i])->path, path))
            return work->documents->pdata[i];
    gbx_document *document = gbx_document_open(work->folder, path, error);
    if (document) g_ptr_array_add(work->documents, document);
    return document;
}

bool gbx_workspace_show(gbx_workspace *work, const char *path, GError **error)
{
    gbx_document *document = gbx_workspace_document(work, path, error);
    if (!document) return false;
    work->shown = document;
    g_ptr_array_set_size(work->selection, 0);
    gbx_workspace_reload(work);
    return true;
}

void gbx_workspace_set_catalog(gbx_workspace *work, gbx_catalog *catalog)
{
    if (!catalog->is_whole && work->catalog->is_whole) return;
    G_GNUC_UNUSED g_autoptr(gbx_catalog) until_reloaded = work->catalog;
    work->catalog = gbx_catalog_ref(catalog);
    gbx_workspace_reload(work);
}

bool gbx_is_prefab_file(const char *file)
{
    g_autofree char *text = gbx_text_read(file, NULL);
    g_autoptr(gbx_json) json = text ? gbx_json_parse(text, NULL) : NULL;
    const char *const *key = GBX_NAMES("name", "components", "children", "prefab", "source");
    while (*key && !gbx_json_member(json, *key)) key++;
    return *key && !gbx_json_member(json, "actors");
}

static gbx_scene *load_shown(gbx_workspace *work)
{
    const gbx_document *shown = work->shown;
    if (!shown) return NULL;
    const bool is_listed = g_ptr_array_find_with_equal_func(work->project->scene_paths, shown->path,
                                                            g_str_equal, NULL);
    return (!is_listed && gbx_is_prefab_file(shown->file) ? gbx_prefab_load : gbx_scene_load)(
        work->project, shown->path, work->catalog->schema, work->report);
}

static void mark_selection(gbx_workspace *work)
{
    GBX_EACH_ITEM (item, &work->outline) item->selected = false;
    for (guint i = 0; i < work->selection->len; i++) {
        gbx_item *item = gbx_outline_find(&work->outline, work->selection->pdata[i]);
        if (item) item->selected = true;
    }
}

void gbx_workspace_reload(gbx_workspace *work)
{
    unload(work);
    work->revision++;
    work->drafts = gbx_drafts_new();
    for (guint i = 0; i < work->documents->len; i++) {
        const gbx_document *document = work->documents->pdata[i];
        g_hash_table_insert(work->drafts, g_strdup(document->file),
                            g_bytes_new(document->text->str, document->text->len));
    }
    gbx_drafts_use(work->drafts);
    work->report = gbx_report_new();
    gbx_project *project = gbx_project_load(work->folder, work->report);
    if (project) {
        gbx_project_free(work->project);
        work->project = project;
    }
    work->scene = load_shown(work);
    work->outline = gbx_outline_of_scene(work->scene);
    mark_selection(work);
}

static GStrv copy_keys(const GPtrArray *keys)
{
    GStrv copy = g_new0(char *, keys->len + 1);
    for (guint i = 0; i < keys->len; i++) copy[i] = g_strdup(keys->pdata[i]);
    return copy;
}

static void set_selection(gbx_workspace *work, GStrv keys)
{
    g_ptr_array_set_size(work->selection, 0);
    for (; keys && *keys; keys++) g_ptr_array_add(work->selection, g_strdup(*keys));
}

void gbx_workspace_commit(gbx_workspace *work, const char *label, guint gesture,
                          const GPtrArray *keys)
{
    gbx_step *step = gbx_history_record(&work->history, work->documents, label, gesture);
    if (!step) return;
    step->scene = work->shown;
    if (!step->selected_before) step->selected_before = copy_keys(work->selection);
    g_strfreev(step->selected_after);
    step->selected_after = copy_keys(keys ? keys : work->selection);
    set_selection(work, step->selected_after);
    gbx_workspace_reload(work);
}

static void return_to(gbx_workspace *work, const gbx_step *step, bool before)
{
    if (!step) return;
    work->shown = step->scene;
    set_selection(work, before ? step->selected_before : step->selected_after);
    gbx_workspace_reload(work);
}

void gbx_workspace_undo(gbx_workspace *work)
{
    return_to(work, gbx_history_undo(&work->history), true);
}

void gbx_workspace_redo(gbx_workspace *work)
{
    return_to(work, gbx_history_redo(&work->history), false);
}

void gbx_workspace_cancel(gbx_workspace *work, guint gesture)
{
    const gbx_step *step = gbx_history_previous(&work->history);
    if (!step || step->gesture != gesture) return;
    gbx_workspace_undo(work);
    gbx_history_forget_undone(&work->history);
}

void gbx_workspace_select(gbx_workspace *work, const GPtrArray *keys)
{
    g_auto(GStrv) copy = keys ? copy_keys(keys) : NULL;
    set_selection(work, copy);
    mark_selection(work);
}

void gbx_workspace_select_item(gbx_workspace *work, const gbx_item *item, bool toggles)
{
    guint index;
    if (!toggles) g_ptr_array_set_size(work->selection, 0);
    if (item && g_ptr_array_find_with_equal_func(work->selection, item->key, g_str_equal, &index))
        g_ptr_array_remove_index(work->selection, index);
    else if (item)
        g_ptr_array_add(work->selection, g_strdup(item->key));
    mark_selection(work);
}

gbx_item *gbx_workspace_active(const gbx_workspace *work)
{
    gbx_item *item = NULL;
    for (guint i = work->selection->len; !item && i-- > 0;)
        item = gbx_outline_find(&work->outline, work->selection->pdata[i]);
    return item;
}

GPtrArray *gbx_workspace_selected_tops(const gbx_workspace *work)
{
    GPtrArray *tops = g_ptr_array_new();
    GBX_EACH_ITEM (item, &work->outline)
        if (item->selected && !gbx_item_is_in_selection(item->parent)) g_ptr_array_add(tops, item);
    return tops;
}
