/* A scene becomes a formats/scene.h entry. */
#include "formats/mesh.h"
#include "tools/cook/bank.h"
#include "tools/cook/blob.h"
#include "tools/cook/texture.h"
#include "tools/cook/vram.h"

typedef struct {
    gbx_bank *bank;
    gbx_report *report;
    GByteArray *blob;
    GArray *actors, *components, *links, *texture_ids;
    guint16 *capacities;
    guint ram_bytes;
} cooking;

static guint32 pack_color(gbx_color color)
{
    return color.r | (guint32)color.g << 8 | (guint32)color.b << 16;
}

static void use_textures(cooking *job, const gbx_mesh_header *mesh)
{
    const guint16 *ids = gbx_at(mesh, mesh->textures_at);
    for (guint i = 0; i < mesh->texture_count; i++) {
        guint known = 0;
        while (known < job->texture_ids->len &&
               g_array_index(job->texture_ids, guint16, known) != ids[i])
            known++;
        if (known == job->texture_ids->len) g_array_append_val(job->texture_ids, ids[i]);
    }
}

static void add_component(cooking *job, const gbx_component *component, guint16 actor)
{
    guint type = 0;
    g_ptr_array_find((GPtrArray *)job->bank->types, component->type, &type);
    gbx_scene_component record = {
        actor, (uint16_t)type, gbx_blob_add(job->blob, component->fields, component->type->size)};
    g_array_append_val(job->components, record);
    job->capacities[type]++;
    job->ram_bytes += GBX_BYTES_PER_COMPONENT + component->type->size;

    for (guint i = 0; i < component->references->len; i++) {
        const gbx_reference *reference = &g_array_index(component->references, gbx_reference, i);
        if (reference->asset) {
            gbx_model model = {
                reference->level_mesh
                    ? gbx_bank_level_mesh(job->bank, reference->level_mesh, job->report)
                    : gbx_bank_model(job->bank, reference->asset, job->report)};
            memcpy(job->blob->data + record.data_at + reference->property->offset, &model,
                   sizeof model);
            if (model.id) use_textures(job, gbx_bank_entry_data(job->bank, model.id));
        } else {
            gbx_scene_link link = {actor, record.type, (uint16_t)reference->property->offset,
                                   (uint16_t)reference->actor};
            g_array_append_val(job->links, link);
        }
    }
}

static void add_actor(cooking *job, const gbx_scene_node *actor)
{
    gbx_scene_actor record = {
        .name_at = gbx_blob_add_string(job->blob, actor->name),
        .parent = actor->parent < 0 ? GBX_SCENE_NO_PARENT : (uint16_t)actor->parent,
        .flags = actor->active ? GBX_SCENE_ACTOR_ACTIVE : 0,
        .position = {actor->position.x, actor->position.y, actor->position.z},
        .rotation = {actor->rotation.x, actor->rotation.y, actor->rotation.z},
        .scale = {actor->scale.x, actor->scale.y, actor->scale.z},
    };
    for (guint i = 0; i < actor->components->len; i++)
        add_component(job, actor->components->pdata[i], (guint16)job->actors->len);
    g_array_append_val(job->actors, record);
    job->ram_bytes += GBX_BYTES_PER_ACTOR;
}

static guint32 place_textures(cooking *job, const gbx_scene *scene, gbx_scene_cost *cost)
{
    gbx_video_mode video = job->bank->project->settings.video;
    guint count = job->texture_ids->len;
    g_autofree const gbx_texture_header **textures = g_new(const gbx_texture_header *, count);
    g_autofree gbx_scene_texture *places = g_new0(gbx_scene_texture, count);
    for (guint i = 0; i < count; i++) {
        places[i].texture = g_array_index(job->texture_ids, guint16, i);
        textures[i] = gbx_bank_entry_data(job->bank, places[i].texture);
        cost->vram_bytes += gbx_texture_vram_bytes(
            ((gbx_cooked_entry *)job->bank->entries->pdata[places[i].texture])->bytes);
    }
    cost->fits_vram = gbx_pack_vram(video, textures, places, count);
    if (!cost->fits_vram) {
        g_autofree char *largest = gbx_bank_list_largest(job->bank, job->texture_ids, true);
        gbx_report_add(job->report, GBX_PROBLEM,
                       "%s: its textures do not fit in VRAM: they take %u KiB, and a %u x %u "
                       "display leaves %u KiB, in pages of 256 x 256; "
                       "lower \"max_size\" or \"bits\" under \"assets\" in " GBX_PROJECT_FILE
                       " for the largest:%s",
                       scene->path, (cost->vram_bytes + 1023) / 1024, video.width, video.height,
                       gbx_vram_free_bytes(video) / 1024, largest);
    }
    return gbx_blob_add(job->blob, places, count * sizeof *places);
}

GBytes *gbx_cook_scene(gbx_bank *bank, const gbx_scene *scene, gbx_scene_cost *cost,
                       gbx_report *report)
{
    g_autoptr(GArray) actors = g_array_new(FALSE, FALSE, sizeof(gbx_scene_actor));
    g_autoptr(GArray) components = g_array_new(FALSE, FALSE, sizeof(gbx_scene_component));
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(gbx_scene_link));
    g_autoptr(GArray) texture_ids = g_array_new(FALSE, FALSE, sizeof(guint16));
    g_autofree guint16 *capacities = g_new0(guint16, bank->types->len + 1);
    cooking job = {bank,  report,      g_byte_array_new(), actors, components,
                   links, texture_ids, capacities,         0};

    gbx_scene_header header = {.background = pack_color(scene->background),
                               .ambient = pack_color(scene->ambient)};
    gbx_blob_add(job.blob, NULL, sizeof header);
    header.name_at = gbx_blob_add_string(job.blob, scene->name);
    for (guint i = 0; i < scene->actors->len; i++) add_actor(&job, scene->actors->pdata[i]);
    header.actor_count = actors->len;
    header.actors_at = gbx_blob_add_array(job.blob, actors);
    header.component_count = components->len;
    header.components_at = gbx_blob_add_array(job.blob, components);
    header.link_count = links->len;
    header.links_at = gbx_blob_add_array(job.blob, links);
    header.texture_count = texture_ids->len;
    header.textures_at = place_textures(&job, scene, cost);
    header.capacities_at =
        gbx_blob_add(job.blob, capacities, bank->types->len * sizeof *capacities);
    cost->ram_bytes = job.ram_bytes;
    return gbx_blob_finish(job.blob, &header, sizeof header);
}
