/* Notices what other programs do to the project's files. It looks instead of subscribing, which
 * works on every file system and with every way of saving. */
#include "tools/base/files.h"
#include "tools/editor/scene_view/scene_view.h"

enum { LOOK_MS = 400 };

enum { SCRIPTS, BAKES, OTHERS, KIND_COUNT };

typedef struct {
    gbx_editor *editor;
    bool keeps_edits;
    guint kept_revision;
    GStrv files;
    guint64 stamps[KIND_COUNT]; /* as just seen */
    guint64 taken[KIND_COUNT], before[KIND_COUNT];
} watch;

static void look(gpointer data)
{
    watch *job = data;
    const char *folder = job->editor->work->folder;
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    g_auto(GStrv) names = gbx_folder_names(folder);
    for (char **name = names; *name; name++) {
        if (g_str_equal(*name, "build")) continue;
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        g_auto(GStrv) inner = gbx_folder_files(path);
        if (!g_file_test(path, G_FILE_TEST_IS_DIR)) g_strv_builder_add(files, *name);
        for (char **file = inner; *file; file++) {
            g_autofree char *relative = g_build_filename(*name, *file, NULL);
            g_strv_builder_add(files, relative);
        }
    }
    g_strfreev(job->files);
    job->files = g_strv_builder_end(files);
    memset(job->stamps, 0, sizeof job->stamps);
    for (char **file = job->files; *file; file++) {
        g_autofree char *path = g_build_filename(folder, *file, NULL);
        const int kind = g_str_has_prefix(*file, "scripts/") ? SCRIPTS
                         : gbx_has_extension(*file, "bake")  ? BAKES
                                                             : OTHERS;
        job->stamps[kind] = job->stamps[kind] * 31 + gbx_file_stamp(path) + g_str_hash(*file);
    }
}

static void publish_files(watch *job)
{
    g_strfreev(job->editor->files);
    job->editor->files = g_strdupv(job->files);
    job->editor->files_revision++;
}

/* A file that is still being written waits for the next look. */
static bool has_changed(watch *job, int kind)
{
    const bool changed =
        job->stamps[kind] == job->before[kind] && job->stamps[kind] != job->taken[kind];
    job->before[kind] = job->stamps[kind];
    if (changed) job->taken[kind] = job->stamps[kind];
    return changed;
}

static void keep_edits(watch *job)
{
    gbx_editor *editor = job->editor;
    g_autoptr(GError) error = NULL;
    if (!job->keeps_edits || job->kept_revision == editor->work->revision || editor->closed) return;
    /* Waiting for the disk would make a drag stutter. */
    if (editor->scene_view->drag.kind != GBX_DRAG_NONE) return;
    job->kept_revision = editor->work->revision;
    if (!gbx_workspace_keep_edits(editor->work, &error))
        gbx_editor_tell(editor, true, "%s", error->message);
}

static gboolean start_looking(gpointer job);

static void seen(gpointer data)
{
    watch *job = data;
    gbx_editor *editor = job->editor;
    const bool scripts = has_changed(job, SCRIPTS), others = has_changed(job, OTHERS);
    if (others) {
        gbx_workspace_check_files(editor->work);
        gbx_stage_forget(editor->stage);
        g_hash_table_remove_all(editor->scene_view->fonts);
        gbx_workspace_reload(editor->work);
    }
    /* Scripts name assets and scenes, so those too decide whether they compile. */
    if (scripts || others) {
        publish_files(job);
        gbx_editor_compile_scripts(editor);
        gbx_editor_changed(editor);
    }
    if (has_changed(job, BAKES)) gbx_lighting_reread(editor);
    keep_edits(job);
    g_timeout_add(LOOK_MS, start_looking, job);
}

static gboolean start_looking(gpointer job)
{
    gbx_in_background(look, seen, job);
    return G_SOURCE_REMOVE;
}

void gbx_editor_start_watching(gbx_editor *editor, bool keeps_edits)
{
    watch *job = g_new(watch, 1);
    *job = (watch){editor, keeps_edits, editor->work->revision};
    look(job);
    memcpy(job->taken, job->stamps, sizeof job->taken);
    publish_files(job);
    g_timeout_add(LOOK_MS, start_looking, job);
}
