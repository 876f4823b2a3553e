#include <greybox/hud.h>
#include <greybox/particles.h>
#include <greybox/sprite.h>
#include <greybox/sprite_animator.h>

#include "formats/image.h"
#include "formats/sprite_clips.h"
#include "tools/base/text.h"
#include "tools/cook/images/checks.h"

const gbx_reference *gbx_built_in_reference(const gbx_scene_node *actor, const char *component,
                                            gbx_property_kind kind)
{
    if (!gbx_scene_node_built_in(actor, component)) return NULL;
    const GArray *references = gbx_scene_node_component(actor, component)->references;
    for (guint i = 0; i < references->len; i++)
        if (g_array_index(references, gbx_reference, i).property->kind == kind)
            return &g_array_index(references, gbx_reference, i);
    return NULL;
}

typedef struct {
    gbx_bank *bank;
    const gbx_scene_node *actor;
    gbx_reader reader;
} checking;

/* Returns how many frames the component's image has from its region on; zero if that is unknown. */
static gint check_region(const checking *job, const char *component, gbx_region region, gint frame)
{
    const gbx_reference *source = gbx_built_in_reference(job->actor, component, GBX_KIND_image);
    guint16 id =
        source ? gbx_bank_id(job->bank, GBX_KIND_image, source->asset, job->reader.report) : 0;
    if (!id) return 0;
    const gbx_image_header *image = gbx_bank_entry_data(job->bank, id);
    const gint width = region.width ? region.width : image->width - region.x,
               height = region.height ? region.height : image->height - region.y;
    if (MIN(width, height) <= 0 || region.x + width > image->width ||
        region.y + height > image->height) {
        gbx_reader_fail(&job->reader, source->json,
                        "%s.region reaches outside its image of %u x %u; it is [x, y, width, "
                        "height], from the top left of the image as it is cooked",
                        component, image->width, image->height);
        return 0;
    }
    const gint frames =
        (image->width - region.x % width) / width * ((image->height - region.y) / height) -
        region.x / width;
    if (frame >= frames)
        gbx_reader_fail(&job->reader, source->json,
                        "%s shows frame %d, and its image has frames 0 to %d; set \"region\" to "
                        "the first frame",
                        component, frame, frames - 1);
    return frames;
}

static void check_clips(const checking *job, const gbx_sprite_animator *animator, gint frames)
{
    const gbx_reference *source =
        gbx_built_in_reference(job->actor, "SpriteAnimator", GBX_KIND_sprite_clips);
    if (!source) return;
    const gbx_sprite_clips_header *all = g_bytes_get_data(source->entry, NULL);
    g_autofree const char **names = g_new0(const char *, all->clip_count + 1);
    for (guint i = 0; i < all->clip_count; i++) {
        const gbx_sprite_step *steps = gbx_at(all, all->clips[i].steps_at);
        names[i] = gbx_at(all, all->clips[i].name_at);
        for (guint j = 0; frames && j < all->clips[i].step_count; j++)
            if (steps[j].frame >= (guint)frames)
                gbx_reader_fail(
                    &job->reader, source->json,
                    "the clip \"%s\" shows frame %u, and its Sprite has frames 0 to %d; "
                    "set the Sprite's \"region\" to the first frame",
                    names[i], steps[j].frame, frames - 1);
    }
    if (!*animator->clip || g_strv_contains(names, animator->clip)) return;
    g_autofree char *advice = gbx_advice(animator->clip, names);
    gbx_reader_fail(&job->reader, source->json, "SpriteAnimator has no clip \"%s\"; %s",
                    animator->clip, advice);
}

static void check_actor(const checking *job)
{
    const gbx_sprite *sprite = gbx_scene_node_built_in(job->actor, "Sprite");
    const gbx_sprite_animator *animator = gbx_scene_node_built_in(job->actor, "SpriteAnimator");
    const gbx_particle_emitter *emitter = gbx_scene_node_built_in(job->actor, "ParticleEmitter");
    const gbx_image *image = gbx_scene_node_built_in(job->actor, "Image");
    const gbx_progress_bar *bar = gbx_scene_node_built_in(job->actor, "ProgressBar");
    gint frames = sprite ? check_region(job, "Sprite", sprite->region, sprite->frame) : 0;
    if (animator) check_clips(job, animator, frames);
    if (emitter) check_region(job, "ParticleEmitter", emitter->region, emitter->frames - 1);
    if (image) check_region(job, "Image", image->region, image->frame);
    if (bar) check_region(job, "ProgressBar", bar->region, 0);
}

void gbx_check_regions(gbx_bank *bank, const gbx_scene *scene, gbx_report *report)
{
    for (guint i = 0; i < scene->actors->len; i++) {
        const gbx_scene_node *actor = scene->actors->pdata[i];
        g_autofree char *place = g_strdup_printf("actor \"%s\"", actor->path);
        check_actor(&(checking){bank, actor, {report, scene->path, place, NULL}});
    }
}
