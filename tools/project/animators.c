#include "tools/project/animators.h"

#include "tools/project/source_node.h"

static bool read_time(const gbx_reader *reader, const gbx_json *json)
{
    double seconds;
    return (gbx_json_number(json, &seconds) && seconds >= 0) ||
           gbx_reader_expected(reader, json, "seconds from the clip's start, or a list of them");
}

static bool read_markers(const gbx_reader *reader, const gbx_json *markers)
{
    if (!gbx_read_object(reader, markers, NULL)) return false;
    bool valid = true;
    for (guint i = 0; i < gbx_json_length(markers); i++) {
        const gbx_json *times = gbx_json_at(markers, i);
        if (times->type != GBX_JSON_ARRAY) valid &= read_time(reader, times);
        for (guint j = 0; times->type == GBX_JSON_ARRAY && j < gbx_json_length(times); j++)
            valid &= read_time(reader, gbx_json_at(times, j));
    }
    return valid;
}

void gbx_read_clip_settings(const gbx_reader *reader, const gbx_json *rule,
                            gbx_asset_settings *settings)
{
    const gbx_json *clips = gbx_json_member(rule, "clips"),
                   *markers = gbx_json_member(rule, "markers");
    bool valid = gbx_read_list(reader, clips);
    for (guint i = 0; valid && i < gbx_json_length(clips); i++)
        valid = gbx_json_at(clips, i)->type == GBX_JSON_STRING ||
                gbx_reader_expected(reader, clips, "a list of names");
    if (valid) settings->clips = clips;
    valid = gbx_read_object(reader, markers, NULL);
    for (guint i = 0; valid && i < gbx_json_length(markers); i++)
        valid = read_markers(reader, gbx_json_at(markers, i));
    if (valid) settings->markers = markers;
}

bool gbx_level_animates(const gbx_level *level, guint32 node)
{
    const GArray *tracks = level->model->tracks;
    for (guint i = 0; i < tracks->len; i++)
        if (g_array_index(tracks, gbx_model_track, i).node == node) return true;
    return tracks->len && gbx_level_node_is_skinned(level, node);
}

static void refer(const gbx_component *animator, const char *property, gbx_reference reference)
{
    reference.property = gbx_component_property(animator->type, property);
    reference.offset = reference.property->offset;
    g_array_append_val(animator->references, reference);
}

static void give_motion(const gbx_component *animator, const gbx_level *level, gint32 node)
{
    refer(animator, "motion",
          (gbx_reference){.asset = g_strdup(level->asset),
                          .actor = -1,
                          .moving_level = level,
                          .moving_node = node});
}

static void link_source(const gbx_scene *scene, const gbx_level *level, const GPtrArray *nodes)
{
    gint32 owner = nodes->len ? ((const gbx_source_node *)nodes->pdata[0])->owner : -1;
    if (owner < 0 || level->model->clips->len == 0) return;
    const gbx_component *leader = gbx_built_in_component(scene->actors->pdata[owner], "Animator");
    if (gbx_built_in_component(scene->actors->pdata[owner], "Mesh")) leader = NULL;
    if (leader) give_motion(leader, level, -1);
    for (guint i = 0; i < nodes->len; i++) {
        const gbx_source_node *node = nodes->pdata[i];
        const gbx_component *animator =
            node->has_own_actor
                ? gbx_built_in_component(scene->actors->pdata[node->actor], "Animator")
                : NULL;
        if (!animator || !gbx_level_animates(level, i)) continue;
        if (!gbx_level_node_is_skinned(level, i)) give_motion(animator, level, (gint32)i);
        const gbx_json *given =
            gbx_json_member(gbx_json_member(node->json, "components"), "Animator");
        if (leader && gbx_json_length(given) == 0)
            refer(animator, "leader", (gbx_reference){.actor = owner});
    }
}

void gbx_scene_link_animators(gbx_scene *scene)
{
    for (guint i = 0; i < scene->levels->len; i++) {
        const gbx_level *level = scene->levels->pdata[i];
        for (guint j = 0; j < level->node_lists->len; j++)
            link_source(scene, level, level->node_lists->pdata[j]);
    }
}
