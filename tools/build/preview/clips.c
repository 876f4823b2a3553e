#include "tools/build/preview/clips.h"

#include "formats/skeleton.h"
#include "tools/base/text.h"
#include "tools/cook/animation/clip_choice.h"
#include "tools/import/animation.h"

enum { CLIP_BYTES = 160 << 10, FRAMED_TRIANGLES = 400000 };

static const char tour[] =
    "#define Tour_FIELDS(PROP, STATE) STATE(unsigned clip, ticks)\n"
    "GBX_COMPONENT(Tour);\n"
    "static void tick(Tour *tour, gbx_actor self)\n"
    "{\n"
    "    const unsigned count = sizeof clips / sizeof *clips;\n"
    "    gbx_animator *animator = gbx_get(self, gbx_animator);\n"
    "    gbx_fixed shown = gbx_from_int((int32_t)tour->ticks) / 60;\n"
    "    if (tour->ticks++ && (count == 1 || shown < gbx_max(gbx_animator_length(animator),\n"
    "                                                        GBX_FX(2))))\n"
    "        return;\n"
    "    const char *name = clips[tour->clip++ % count];\n"
    "    gbx_animator_crossfade(animator, name, shown ? GBX_FX(0.2) : 0);\n"
    "    if (count > 1) gbx_log(\"playing %s\", name);\n"
    "    tour->ticks = 1;\n"
    "}\n"
    "GBX_DEFINE(Tour, .tick = tick);\n";

static const gbx_model_clip *clip_at(const gbx_source_model *model, guint number)
{
    return &g_array_index(model->clips, gbx_model_clip, number);
}

/* Most tracks only turn. */
static guint estimated_bytes(const gbx_source_model *model, const gbx_model_clip *clip)
{
    guint keys = 0;
    for (guint i = clip->first_track; i < clip->first_track + clip->track_count; i++)
        keys += g_array_index(model->tracks, gbx_model_track, i).varies * (clip->intervals + 1);
    return keys * (guint)sizeof(gbx_key);
}

GArray *gbx_preview_clips(const gbx_source_model *model, const char *wanted, gbx_report *report)
{
    g_autoptr(GArray) clips = g_array_new(FALSE, FALSE, sizeof(guint));
    g_auto(GStrv) names = gbx_clip_names(model);
    guint bytes = 0, moving = 0;
    for (guint i = 0; names[i]; i++) {
        guint own = estimated_bytes(model, clip_at(model, i));
        bytes += own;
        moving += own > 0;
        if (wanted ? gbx_same_name(names[i], wanted) : own && (bytes <= CLIP_BYTES || !clips->len))
            g_array_append_val(clips, i);
    }
    if (wanted && !clips->len) {
        g_autofree char *advice =
            *names ? gbx_advice(wanted, (const char *const *)names) : g_strdup("it has none");
        gbx_report_add(report, GBX_PROBLEM, "it has no clip \"%s\"; %s", wanted, advice);
        return NULL;
    }
    if (!wanted && clips->len < moving)
        gbx_report_add(report, GBX_NOTE, "playing %u of its %u clips; choose any with --clip NAME",
                       clips->len, model->clips->len);
    return g_steal_pointer(&clips);
}

GArray *gbx_preview_triangles(const gbx_source_model *model, const GArray *clips)
{
    GArray *triangles = gbx_model_triangles(model);
    guint poses = CLAMP(FRAMED_TRIANGLES / (triangles->len * clips->len + 1), 1, 24);
    for (guint i = 0; i < clips->len * poses; i++) {
        const gbx_model_clip *clip = clip_at(model, g_array_index(clips, guint, i / poses));
        gbx_add_posed_triangles(triangles, model,
                                (gbx_moment){clip, (i % poses + 1) * clip->intervals / poses});
    }
    return triangles;
}

char *gbx_preview_tour(const gbx_source_model *model, const GArray *clips)
{
    GString *source = g_string_new("#include <greybox/greybox.h>\n"
                                   "static const char *const clips[] = {\n");
    for (guint i = 0; i < clips->len; i++) {
        g_autofree char *name = gbx_clip_name(model, g_array_index(clips, guint, i));
        g_autofree char *escaped = g_strescape(name, NULL);
        g_string_append_printf(source, "    \"%s\",\n", escaped);
    }
    g_string_append(g_string_append(source, "};\n"), tour);
    return g_string_free(source, FALSE);
}
