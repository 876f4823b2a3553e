#include "tests/unit/unit.h"
#include "tools/base/files.h"
#include "tools/base/installation.h"
#include "tools/build/bake.h"

static const char scene[] =
    "{\"lighting\": {\"adaptive_triangles\": 600, \"ambient_occlusion\": true, \"probe_spacing\": "
    "1},"
    " \"actors\": [{\"rotation\": [40, 30, 0], \"components\": {\"Light\": {}, \"Camera\": {}}},"
    "  {\"scale\": [9, 1, 9], \"components\": {\"Mesh\":"
    "   {\"model\": \"builtin:ground\", \"lighting\": \"baked\", \"subdivisions\": 2}}},"
    "  {\"position\": [0, 1, 0], \"components\": {\"Mesh\":"
    "   {\"model\": \"builtin:sphere\", \"lighting\": \"baked\"}}}]}";

typedef struct {
    double cancel_at, last;
    int calls;
    bool cancelled;
    GThread *thread;
} watcher;

static bool watch(void *context, double fraction)
{
    watcher *seen = context;
    assert_ptr_equal(g_thread_self(), seen->thread);
    assert_false(seen->cancelled);
    assert_true(fraction >= seen->last - 1e-9 && fraction <= 1 + 1e-9);
    seen->last = fraction;
    seen->calls++;
    seen->cancelled = fraction >= seen->cancel_at;
    return !seen->cancelled;
}

static void write_text(const char *folder, const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    assert_true(gbx_file_write(path, text, strlen(text), NULL));
}

TEST(a_bake_reports_its_progress_and_can_be_cancelled_at_any_point)
{
    gbx_installation_start(GBX_TEST_DATA "/../../greybox");
    g_autoptr(gbx_scratch) folder = gbx_scratch_new(NULL);
    g_autofree char *saved = g_build_filename(folder, "main.bake", NULL);
    write_text(folder, "greybox.json", "{\"scenes\": [\"main.json\"]}");
    write_text(folder, "main.json", scene);
    const double stops[] = {0, 0.3, 0.5, 0.8, 0.95, 2};
    for (size_t i = 0; i < G_N_ELEMENTS(stops); i++) {
        watcher seen = {stops[i], .thread = g_thread_self()};
        g_autoptr(gbx_report) report = gbx_report_new();
        g_autoptr(GArray) baked =
            gbx_bake_project(folder, false, (gbx_progress){watch, .context = &seen}, report);
        bool finishes = stops[i] > 1;
        assert_int_equal(report->problem_count, 0);
        assert_int_equal(baked != NULL, finishes);
        assert_int_equal(g_file_test(saved, G_FILE_TEST_EXISTS), finishes);
        if (finishes) assert_true(seen.calls > 8 && seen.last > 0.999);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bake_reports_its_progress_and_can_be_cancelled_at_any_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
