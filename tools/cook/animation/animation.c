#include "tools/cook/animation/animation.h"

#include <greybox/mesh.h>

#include "formats/mesh.h"
#include "formats/skeleton.h"
#include "tools/base/text.h"
#include "tools/cook/animation/skeleton.h"

guint16 gbx_bank_node_motion(gbx_bank *bank, const gbx_reference *reference, gbx_report *report)
{
    const gbx_level *level = reference->moving_level;
    g_autoptr(gbx_report) own = gbx_report_new();
    g_autoptr(gbx_clip_choice) choice = gbx_choose_level_clips(bank, level, report);
    g_autoptr(GBytes) bytes = gbx_cook_node_motion(level, reference->moving_node, choice, own);
    gbx_report_merge(report, level->asset, own);
    g_autofree char *label = g_strconcat(level->asset, ": clips", NULL);
    return bytes ? gbx_bank_add(bank, GBX_ENTRY_SKELETON, label, bytes) : 0;
}

/* What an actor's Animator plays. */
static const gbx_reference *model_of(const gbx_scene_node *actor)
{
    const gbx_reference *motion =
        gbx_component_reference(gbx_built_in_component(actor, "Animator"), "motion");
    return motion ? motion : gbx_scene_node_model(actor, "Mesh");
}

static void check_name(const gbx_scene *scene, const gbx_scene_node *actor, const char *property,
                       const char *name, const char *asset, const char *const *names,
                       gbx_report *report)
{
    if (g_strv_contains(names, name)) return;
    g_autofree char *advice = gbx_advice(name, names);
    gbx_report_add(report, GBX_PROBLEM, "%s: actor \"%s\": %s: %s has no \"%s\"; %s", scene->path,
                   actor->path, property, asset, name, advice);
}

static void check_clip(const gbx_bank *bank, const gbx_scene *scene, const gbx_scene_node *actor,
                       const char *clip, gbx_report *report)
{
    const gbx_reference *model = model_of(actor);
    if (!model) return;
    g_auto(GStrv) names = gbx_asset_clip_names(bank->project, model->asset);
    if (!*names)
        gbx_report_add(report, GBX_WARNING,
                       "%s: actor \"%s\": its Animator has nothing to play, because %s has no "
                       "clips; export it with its animations",
                       scene->path, actor->path, model->asset);
    else if (*clip)
        check_name(scene, actor, "Animator.clip", clip, model->asset, (const char *const *)names,
                   report);
}

static void check_lighting(const gbx_scene *scene, const gbx_scene_node *actor, gbx_report *report)
{
    const gbx_mesh *mesh = gbx_scene_node_built_in(actor, "Mesh");
    if (mesh && mesh->lighting == GBX_LIGHTING_BAKED)
        gbx_report_add(report, GBX_PROBLEM,
                       "%s: actor \"%s\": a baked Mesh cannot move, and it has an Animator; set "
                       "Mesh.lighting to \"realtime\"",
                       scene->path, actor->path);
}

static const gbx_skeleton *skeleton_of(gbx_bank *bank, const gbx_reference *model,
                                       gbx_report *report)
{
    if (!model || model->moving_level) return NULL;
    guint16 id = gbx_bank_mesh(bank, model, report);
    const gbx_mesh_header *mesh = id ? gbx_bank_entry_data(bank, id) : NULL;
    return mesh && mesh->skeleton_at ? gbx_at(mesh, mesh->skeleton_at) : NULL;
}

static void check_bone(gbx_bank *bank, const gbx_scene *scene, const gbx_scene_node *actor,
                       const gbx_component *attachment, gbx_report *report)
{
    const gbx_reference *named = gbx_component_reference(attachment, "target");
    gint32 index = named ? named->actor : actor->parent;
    const char *bone = gbx_component_text(attachment, "bone");
    /* A script may choose either later. */
    if (index < 0 || !*bone) return;
    const gbx_scene_node *target = scene->actors->pdata[index];
    const gbx_reference *model =
        gbx_built_in_component(target, "Animator") ? model_of(target) : NULL;
    guint problems = report->problem_count;
    const gbx_skeleton *skeleton = skeleton_of(bank, model, report);
    if (!skeleton) {
        if (problems == 0)
            gbx_report_add(report, GBX_PROBLEM,
                           "%s: actor \"%s\": BoneAttachment: \"%s\" has no bones; give it an "
                           "Animator and a Mesh that has clips, or name another \"target\"",
                           scene->path, actor->path, target->path);
        return;
    }
    const gbx_bone *bones = gbx_at(skeleton, skeleton->bones_at);
    g_autofree const char **names = g_new0(const char *, skeleton->bone_count + 1U);
    for (guint i = 0; i < skeleton->bone_count; i++) names[i] = gbx_at(skeleton, bones[i].name_at);
    check_name(scene, actor, "BoneAttachment.bone", bone, model->asset, names, report);
}

void gbx_check_animators(gbx_bank *bank, const gbx_scene *scene, gbx_report *report)
{
    for (guint i = 0; i < scene->actors->len; i++) {
        const gbx_scene_node *actor = scene->actors->pdata[i];
        const gbx_component *animator = gbx_built_in_component(actor, "Animator"),
                            *attachment = gbx_built_in_component(actor, "BoneAttachment");
        if (animator) check_clip(bank, scene, actor, gbx_component_text(animator, "clip"), report);
        if (animator) check_lighting(scene, actor, report);
        if (attachment) check_bone(bank, scene, actor, attachment, report);
    }
}
