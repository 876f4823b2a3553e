#include "tools/build/compile.h"

#include <stdlib.h>
#include <string.h>

#include "tools/base/cache.h"
#include "tools/base/files.h"
#include "tools/base/installation.h"
#include "tools/base/json_writer.h"
#include "tools/base/process.h"

/* The object file, and the compiler's warnings. */
#define CACHED_TYPE "(ayay)"

typedef struct {
    const gbx_project *project;
    const char *script; /* relative to the project */
    GBytes *object;
    char *messages;
} compilation;

GStrvBuilder *gbx_compiler_command(GError **error)
{
    g_autofree char *compiler = gbx_require(&gbx_cross_compiler, error);
    if (!compiler) return NULL;
    g_autofree char *flags = gbx_data_path("console.flags"), *headers = gbx_data_path("include");
    g_autofree char *flags_argument = g_strconcat("@", flags, NULL),
                    *hide_location = g_strdup_printf("-ffile-prefix-map=%s/=", headers);
    GStrvBuilder *command = g_strv_builder_new();
    g_strv_builder_add_many(command, compiler, flags_argument, "-I", headers, hide_location, NULL);
    return command;
}

/* From a Make rule, in which a backslash escapes a space or a line's end, and $ is doubled. */
static GStrv read_dependencies(const char *rule_path, const char *folder)
{
    g_autofree char *rule = NULL;
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_autoptr(GString) word = g_string_new(NULL);
    g_file_get_contents(rule_path, &rule, NULL, NULL);
    for (const char *at = rule && strchr(rule, ':') ? strchr(rule, ':') + 1 : ""; *at; at++) {
        bool escaped =
            (at[0] == '\\' && at[1] && strchr(" #\n", at[1])) || (at[0] == '$' && at[1] == '$');
        if (escaped) at++;
        if (*at != '\n' && (escaped || *at != ' ')) {
            g_string_append_c(word, *at);
        } else if (word->len) {
            g_autofree char *path = g_canonicalize_filename(word->str, folder);
            g_strv_builder_add(paths, path);
            g_string_truncate(word, 0);
        }
    }
    return g_strv_builder_end(paths);
}

/* The compiler would complain of every second byte. */
static bool check_encoding(const compilation *job, GError **error)
{
    g_autofree char *path = g_build_filename(job->project->folder, job->script, NULL);
    g_autoptr(GBytes) source = gbx_file_read(path, NULL);
    const char *start = source ? g_bytes_get_region(source, 1, 0, 4) : NULL;
    return !start || !memchr(start, 0, 4) ||
           gbx_set_error(error, "%s: the compiler cannot read UTF-16; save it as UTF-8",
                         job->script);
}

static bool run_compiler(compilation *job, const char *cache, const char *key, GError **error)
{
    if (!check_encoding(job, error)) return false;
    g_autoptr(gbx_scratch) scratch = gbx_scratch_new(error);
    g_autoptr(GStrvBuilder) command = scratch ? gbx_compiler_command(error) : NULL;
    if (!command) return false;
    g_autofree char *object = g_build_filename(scratch, "script.o", NULL),
                    *rule = g_build_filename(scratch, "script.d", NULL);
    /* The compiler knows its folder by the path with no links in it. */
    g_autofree char *real_folder = realpath(job->project->folder, NULL);
    g_autofree char *hide_location = g_strdup_printf(
        "-fdebug-prefix-map=%s=.", real_folder ? real_folder : job->project->folder);
    /* Debian's cross compiler would fall back on the desktop's C library, and its <limits.h> asks
     * for that library's unless told that it has been read. */
    g_strv_builder_add_many(command, "-nostdinc", "-iwithprefix", "include", "-iwithprefix",
                            "include-fixed", "-D_LIBC_LIMITS_H_", NULL);
    g_strv_builder_add_many(command, "-I", "scripts", "-I", "build/include", hide_location, "-MMD",
                            "-MT", "object", "-MF", rule, "-c", job->script, "-o", object, NULL);
    g_auto(GStrv) arguments = g_strv_builder_end(command);
    g_auto(gbx_process) process = {0};
    if (!gbx_process_run(&process, job->project->folder, (const char *const *)arguments, error))
        return false;
    job->messages = g_steal_pointer(&process.complaints);
    if (!process.succeeded) return true;

    job->object = gbx_file_read(object, error);
    if (!job->object) return false;
    g_auto(GStrv) sources = read_dependencies(rule, job->project->folder);
    gbx_cache_store(cache, key, (const char *const *)sources,
                    g_variant_new("(@ay^ay)", gbx_bytes_to_variant(job->object), job->messages));
    return true;
}

static void compile(gpointer data, gpointer unused)
{
    (void)unused;
    compilation *job = data;
    g_autofree char *cache = gbx_project_cache_folder(job->project);
    g_autofree char *key = g_strdup_printf("script %s %s", job->project->folder, job->script);
    g_autoptr(GVariant) cached = gbx_cache_find(cache, key, CACHED_TYPE);
    g_autoptr(GVariant) object = NULL;
    g_autoptr(GError) error = NULL;
    if (cached) {
        g_variant_get(cached, "(@ay^ay)", &object, &job->messages);
        job->object = g_variant_get_data_as_bytes(object);
    } else if (!run_compiler(job, cache, key, &error)) {
        g_free(job->messages);
        job->messages = g_strdup(error->message);
    }
}

static void collect(compilation *job, GPtrArray *objects, gbx_report *report)
{
    g_autoptr(GError) error = NULL;
    gbx_object_file *object =
        job->object ? gbx_object_file_parse(job->script, job->object, &error) : NULL;
    if (object) g_ptr_array_add(objects, object);
    if (error) gbx_report_error(report, NULL, error);
    /* The compiler's own words already name the file and the place. */
    if (*job->messages || !job->object)
        gbx_report_add(report, job->object ? GBX_COMPILER_WARNING : GBX_PROBLEM, "%s",
                       *job->messages ? job->messages : "the compiler failed");
    if (!job->object && g_regex_match_simple(": (assert|ctype|math|stdio|stdlib|string|time)\\.h: ",
                                             job->messages, G_REGEX_RAW, 0))
        gbx_report_add(report, GBX_NOTE,
                       "%s: the console has no C library; <greybox/greybox.h> has maths, gbx_log "
                       "and GBX_ASSERT, and the compiler has __builtin_memcpy and its kin",
                       job->script);
    g_bytes_unref(job->object);
    g_free(job->messages);
}

static GStrv list_scripts(const gbx_project *project)
{
    g_autofree char *folder = g_build_filename(project->folder, "scripts", NULL);
    g_auto(GStrv) files = gbx_folder_files(folder);
    g_autoptr(GStrvBuilder) scripts = g_strv_builder_new();
    for (char **file = files; *file; file++) {
        g_autofree char *script = g_build_filename("scripts", *file, NULL);
        if (g_str_has_suffix(script, ".c")) g_strv_builder_add(scripts, script);
    }
    return g_strv_builder_end(scripts);
}

/* clangd is clang, which knows only some of GCC's options. */
GBytes *gbx_compile_commands(const gbx_project *project)
{
    g_autofree char *headers = gbx_data_path("include");
    g_auto(GStrv) scripts = list_scripts(project);
    GString *json = g_string_new(NULL);
    gbx_json_open_array(json, NULL);
    for (char **script = scripts; *script; script++) {
        const char *const arguments[] = {"clang",
                                         "--target=mipsel-none-elf",
                                         "-msoft-float",
                                         "-std=gnu11",
                                         "-ffreestanding",
                                         "-Wall",
                                         "-Wno-initializer-overrides",
                                         GBX_COMPILE_COMMANDS_MARK,
                                         "-I",
                                         headers,
                                         "-I",
                                         "scripts",
                                         "-I",
                                         "build/include",
                                         "-c",
                                         *script};
        gbx_json_open_object(json, NULL);
        gbx_json_put_string(json, "directory", project->folder);
        gbx_json_put_string(json, "file", *script);
        gbx_json_open_array(json, "arguments");
        for (guint i = 0; i < G_N_ELEMENTS(arguments); i++)
            gbx_json_put_string(json, NULL, arguments[i]);
        gbx_json_close_array(json);
        gbx_json_close_object(json);
    }
    gbx_json_close_array(json);
    return g_string_free_to_bytes(g_string_append_c(json, '\n'));
}

void gbx_compile_scripts(const gbx_project *project, GPtrArray *objects, gbx_report *report)
{
    g_auto(GStrv) scripts = list_scripts(project);
    const guint count = g_strv_length(scripts);
    g_autofree compilation *jobs = g_new0(compilation, count + 1);
    GThreadPool *workers =
        g_thread_pool_new(compile, NULL, (gint)g_get_num_processors(), FALSE, NULL);
    for (guint i = 0; i < count; i++) {
        jobs[i] = (compilation){.project = project, .script = scripts[i]};
        g_thread_pool_push(workers, &jobs[i], NULL);
    }
    g_thread_pool_free(workers, FALSE, TRUE);
    for (guint i = 0; i < count; i++) collect(&jobs[i], objects, report);
}
