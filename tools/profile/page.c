/* The profile as one HTML page, with no script and nothing to fetch. */
#include "tools/base/table.h"
#include "tools/profile/profile.h"

enum { WIDTH = 1000, HEIGHT = 260, MARGIN = 56, MOST_COLUMNS = 500, FUNCTIONS = 45 };

/* The costliest subsystems have a colour each, and the rest share the last. */
static const char *const colors[] = {"#5b9cf5", "#f2a541", "#5fc98b", "#e56b8c",
                                     "#a98bf0", "#4ecad6", "#d6cf5a", "#7c8494"};
enum { COLORS = G_N_ELEMENTS(colors) };

static const char style[] =
    "body{background:#16181d;color:#d8dce4;font:15px/1.5 system-ui,sans-serif;max-width:1060px;"
    "margin:2em auto;padding:0 1em}h1{margin:0}h2{font-size:1.1em;margin:1.6em 0 .4em}"
    "table{border-collapse:collapse}th,td{padding:.15em 1.6em .15em 0;text-align:left}"
    "th{color:#8d95a5;font-weight:normal;border-bottom:1px solid #343945}"
    ".n{text-align:right;font-variant-numeric:tabular-nums}svg{width:100%}"
    "text{fill:#8d95a5;font-size:12px}line{stroke:#ffffff55;stroke-dasharray:4}"
    "g:hover{opacity:.6}b{display:inline-block;width:.8em;height:.8em;margin:0 .35em 0 1.1em}";

G_GNUC_PRINTF(2, 3) static void add(GString *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *escaped = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(page, escaped);
}

typedef struct {
    const gbx_profile *profile;
    guint columns;
    double pixels_a_cycle;
} graph;

static guint load_of(const gbx_profile_frame *frame)
{
    return MAX(frame->cpu_cycles, frame->gpu_cycles);
}

/* Where several frames share a column it shows their worst, so no spike is lost. */
static const gbx_profile_frame *frame_in(const graph *plot, guint column)
{
    const GArray *frames = plot->profile->frames;
    const gbx_profile_frame *all = &g_array_index(frames, gbx_profile_frame, 0),
                            *worst = all + (guint64)column * frames->len / plot->columns,
                            *end = all + (guint64)(column + 1) * frames->len / plot->columns;
    for (const gbx_profile_frame *frame = worst; frame != end; frame++)
        if (load_of(frame) > load_of(worst)) worst = frame;
    return worst;
}

static void add_column(GString *page, const graph *plot, guint column)
{
    const GArray *subsystems = plot->profile->subsystems;
    const gbx_profile_frame *frame = frame_in(plot, column);
    const double width = (double)WIDTH / plot->columns;
    double heights[COLORS] = {0}, top = HEIGHT;
    add(page, "<g><title>Frame %u: CPU %.2f ms, GPU %.2f ms", frame->video_frame,
        gbx_milliseconds(frame->cpu_cycles), gbx_milliseconds(frame->gpu_cycles));
    for (guint i = 0; i < subsystems->len; i++) {
        const gbx_profiled_subsystem *subsystem =
            &g_array_index(subsystems, gbx_profiled_subsystem, i);
        const guint cycles = gbx_subsystem_cycles(subsystem, frame);
        heights[MIN(i, COLORS - 1)] += cycles * plot->pixels_a_cycle;
        if (cycles > frame->cpu_cycles / 20)
            add(page, "\n%s %.2f ms", subsystem->name, gbx_milliseconds(cycles));
    }
    add(page, "</title>");
    for (guint i = 0; i < COLORS; i++) {
        top -= heights[i];
        if (heights[i] >= 0.05)
            add(page, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\"/>",
                column * width, top, width + 0.1, heights[i], colors[i]);
    }
    add(page, "</g>\n");
}

static void add_legend(GString *page, const GArray *subsystems)
{
    add(page, "<p>");
    for (guint i = 0; i < MIN(subsystems->len, COLORS); i++)
        add(page, "<b style=\"background:%s\"></b>%s", colors[i],
            i == COLORS - 1 && subsystems->len > COLORS
                ? "others"
                : g_array_index(subsystems, gbx_profiled_subsystem, i).name);
    add(page, "<b style=\"background:#fff;height:2px;vertical-align:middle\"></b>GPU</p>\n");
}

static void add_graph(GString *page, const gbx_profile *profile)
{
    enum { MOST_LINES = 8 };
    const guint video_frames =
        MAX(profile->cpu.worst, profile->gpu.worst) / profile->video_cycles + 1;
    const graph plot = {profile, CLAMP(profile->frames->len, 1, MOST_COLUMNS),
                        (double)HEIGHT / video_frames / profile->video_cycles};
    add(page, "<svg viewBox=\"%d -12 %d %d\" shape-rendering=\"crispEdges\">\n", -MARGIN,
        WIDTH + MARGIN, HEIGHT + 34);
    for (guint column = 0; column < plot.columns; column++) add_column(page, &plot, column);
    add(page, "<polyline fill=\"none\" stroke=\"#fff\" shape-rendering=\"auto\" points=\"");
    for (guint column = 0; column < plot.columns; column++)
        add(page, "%.1f,%.1f ", (column + 0.5) * WIDTH / plot.columns,
            HEIGHT - frame_in(&plot, column)->gpu_cycles * plot.pixels_a_cycle);
    add(page, "\"/>\n");
    for (guint i = 1; i <= video_frames; i += video_frames / MOST_LINES + 1) {
        const guint y = HEIGHT - i * HEIGHT / video_frames;
        add(page, "<line x2=\"%d\" y1=\"%u\" y2=\"%u\"/><text x=\"%d\" y=\"%u\">%.0f fps</text>\n",
            WIDTH, y, y, -MARGIN, y + 4, profile->video_rate / i);
    }
    add(page,
        "<text y=\"%d\">frame %u</text><text x=\"%d\" y=\"%d\" text-anchor=\"end\">%u</text></svg>",
        HEIGHT + 18, frame_in(&plot, 0)->video_frame, WIDTH, HEIGHT + 18,
        frame_in(&plot, plot.columns - 1)->video_frame);
    add_legend(page, profile->subsystems);
}

static void add_table(GString *page, const gbx_profile_table *table)
{
    add(page, "<h2>%s</h2>\n<table>\n", table->title);
    for (guint row = 0; row < table->rows->len; row++) {
        GStrv cells = table->rows->pdata[row];
        const char *tag = row ? "td" : "th";
        add(page, "<tr>");
        for (guint column = 0; cells[column]; column++)
            add(page, "<%s class=\"%s\">%s</%s>", tag,
                gbx_table_has_figures(table->rows, column) ? "n" : "", cells[column], tag);
        add(page, "</tr>\n");
    }
    add(page, "</table>\n");
}

char *gbx_profile_to_html(const gbx_profile *profile)
{
    GString *page = g_string_new("<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n");
    g_autofree char *headline = gbx_profile_headline(profile);
    g_string_append_printf(page, "<style>%s</style>\n", style);
    add(page, "<title>Profile of %s</title>\n<h1>%s</h1>\n<p>%s</p>\n", profile->name,
        profile->name, headline);
    add_graph(page, profile);
    g_autoptr(GArray) tables = gbx_profile_tables(profile, FUNCTIONS);
    for (guint i = 0; i < tables->len; i++)
        add_table(page, &g_array_index(tables, gbx_profile_table, i));
    return g_string_free(g_string_append(page, "</html>\n"), FALSE);
}
