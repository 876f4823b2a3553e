/* A scene becomes a formats/scene.h entry. */
#include "formats/color.h"
#include "formats/mesh.h"
#include "formats/typeface.h"
#include "tools/base/text.h"
#include "tools/cook/animation/animation.h"
#include "tools/cook/bank.h"
#include "tools/cook/blob.h"
#include "tools/cook/collision/collision.h"
#include "tools/cook/drawing_cost.h"
#include "tools/cook/images/checks.h"
#include "tools/cook/images/texture.h"
#include "tools/cook/images/vram.h"
#include "tools/cook/navigation/navigation.h"
#include "tools/import/font.h"

typedef struct {
    gbx_bank *bank;
    gbx_report *report;
    GByteArray *blob;
    GArray *actors, *components, *links, *texture_ids;
    GHashTable *spawnable; /* the prefabs and the component types that the scene can make more of */
    GHashTable *used;      /* entry numbers */
} cooking;

static void use_texture_list(cooking *job, const guint16 *ids, guint count)
{
    for (guint i = 0; i < count; i++) {
        g_hash_table_add(job->used, GUINT_TO_POINTER(ids[i]));
        guint known = 0;
        while (known < job->texture_ids->len &&
               g_array_index(job->texture_ids, guint16, known) != ids[i])
            known++;
        if (known == job->texture_ids->len) g_array_append_val(job->texture_ids, ids[i]);
    }
}

static void use_textures(cooking *job, const gbx_mesh_header *mesh)
{
    use_texture_list(job, gbx_at(mesh, mesh->textures_at), mesh->texture_count);
}

static void use_image(cooking *job, const gbx_image_header *image)
{
    use_texture_list(job, image->tiles, image->tile_count);
}

static guint16 number_of(const cooking *job, const gbx_component_schema *type)
{
    guint number = 0;
    g_ptr_array_find((GPtrArray *)job->bank->types, type, &number);
    return (guint16)number;
}

static guint16 id_of(cooking *job, const gbx_reference *reference)
{
    if (reference->moving_level) return gbx_bank_node_motion(job->bank, reference, job->report);
    if (reference->entry)
        return gbx_bank_add(job->bank, GBX_ENTRY_SPRITE_CLIPS, reference->asset, reference->entry);
    if (reference->level_mesh || reference->property->kind == GBX_KIND_model)
        return gbx_bank_mesh(job->bank, reference, job->report);
    return gbx_bank_id(job->bank, reference->property->kind, reference->asset, job->report);
}

static void use_entry(cooking *job, guint16 id);

/* Whatever a prefab shows or spawns, a scene that can spawn it must be ready for. */
static void use_prefab(cooking *job, const gbx_scene *prefab)
{
    if (!g_hash_table_add(job->spawnable, (gpointer)prefab)) return;
    for (guint i = 0; i < prefab->actors->len; i++) {
        const GPtrArray *components = ((gbx_scene_node *)prefab->actors->pdata[i])->components;
        for (guint j = 0; j < components->len; j++) {
            const gbx_component *component = components->pdata[j];
            g_hash_table_add(job->spawnable, (gpointer)component->type);
            for (guint k = 0; k < component->references->len; k++) {
                const gbx_reference *reference =
                    &g_array_index(component->references, gbx_reference, k);
                if (reference->asset) use_entry(job, id_of(job, reference));
            }
        }
    }
}

static void use_entry(cooking *job, guint16 id)
{
    const gbx_cooked_entry *entry = job->bank->entries->pdata[id];
    const GPtrArray *prefabs = job->bank->inventory->prefabs;
    if (entry->kind != GBX_ENTRY_SCENE) g_hash_table_add(job->used, GUINT_TO_POINTER(id));
    if (entry->kind == GBX_ENTRY_MESH) use_textures(job, gbx_bank_entry_data(job->bank, id));
    if (entry->kind == GBX_ENTRY_IMAGE) use_image(job, gbx_bank_entry_data(job->bank, id));
    if (entry->kind == GBX_ENTRY_TYPEFACE)
        use_entry(job, ((const gbx_typeface_header *)gbx_bank_entry_data(job->bank, id))->image);
    if (entry->kind == GBX_ENTRY_PREFAB)
        use_prefab(job, prefabs->pdata[gbx_inventory_find(prefabs, entry->name)]);
}

/* Code may play any sound that it names as music, and a song or a stream that it is given. */
static void note_music(cooking *job, guint16 id, const gbx_component_schema *holder)
{
    gbx_cooked_entry *entry = job->bank->entries->pdata[id];
    if (entry->kind != GBX_ENTRY_SOUND) return;
    const gbx_clip_header *clip = gbx_bank_entry_data(job->bank, id);
    entry->may_be_music |= !holder || gbx_is_built_in(holder, "Music") ||
                           (!holder->built_in && clip->kind != GBX_CLIP_RESIDENT);
}

/* Any script may run in any scene. */
static void use_what_scripts_name(cooking *job)
{
    const gbx_inventory *inventory = job->bank->inventory;
    for (guint i = 0; i < inventory->symbols->len; i++) {
        const gbx_symbol *symbol = inventory->symbols->pdata[i];
        const guint16 id = gbx_bank_id(job->bank, symbol->kind, symbol->path, job->report);
        use_entry(job, id);
        note_music(job, id, NULL);
    }
    for (guint i = 0; i < inventory->added_types->len; i++)
        g_hash_table_add(job->spawnable, inventory->added_types->pdata[i]);
}

/* A Text that code adds or spawns may name no font. */
static void use_default_font(cooking *job, const gbx_scene *scene)
{
    bool needed = gbx_uses_default_font(scene);
    for (guint i = 0; i < job->bank->types->len; i++) {
        const gbx_component_schema *type = job->bank->types->pdata[i];
        if (gbx_is_built_in(type, "Text"))
            needed = needed || g_hash_table_contains(job->spawnable, type);
    }
    if (needed)
        use_entry(job, gbx_bank_id(job->bank, GBX_KIND_font, GBX_DEFAULT_FONT, job->report));
}

static void add_component(cooking *job, const gbx_component *component, guint16 actor)
{
    gbx_scene_component record = {
        number_of(job, component->type),
        gbx_blob_add(job->blob, component->fields, component->type->size)};
    g_array_append_val(job->components, record);
    for (guint i = 0; i < component->references->len; i++) {
        const gbx_reference *reference = &g_array_index(component->references, gbx_reference, i);
        if (reference->asset) {
            guint16 id = id_of(job, reference);
            memcpy(job->blob->data + record.data_at + reference->offset, &id, sizeof id);
            use_entry(job, id);
            note_music(job, id, component->type);
        } else {
            gbx_scene_link link = {actor, (uint16_t)record.type, (uint16_t)reference->offset,
                                   (uint16_t)reference->actor};
            g_array_append_val(job->links, link);
        }
    }
}

static guint32 add_tags(cooking *job, const GPtrArray *tags)
{
    if (tags->len == 0) return 0;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < tags->len; i++)
        g_string_append_c(g_string_append(text, tags->pdata[i]), 0);
    return gbx_blob_add(job->blob, text->str, text->len + 1);
}

static void add_actor(cooking *job, const gbx_scene_node *actor)
{
    gbx_scene_actor record = {
        .name_at = gbx_blob_add_string(job->blob, actor->name),
        .parent = actor->parent < 0 ? GBX_SCENE_NO_PARENT : (uint16_t)actor->parent,
        .root = (uint8_t)actor->root,
        .flags = (uint8_t)((actor->active ? GBX_SCENE_ACTOR_ACTIVE : 0) |
                           (actor->is_static ? GBX_SCENE_ACTOR_STATIC : 0) |
                           (actor->script ? GBX_SCENE_ACTOR_SCRIPTED : 0) |
                           (actor->is_scene ? GBX_SCENE_ACTOR_IS_SCENE : 0)),
        .component_count = actor->components->len,
        .position = {actor->position.x, actor->position.y, actor->position.z},
        .rotation = {actor->rotation.x, actor->rotation.y, actor->rotation.z},
        .scale = {actor->scale.x, actor->scale.y, actor->scale.z},
    };
    record.tags_at = add_tags(job, actor->tags);
    for (guint i = 0; i < actor->components->len; i++)
        add_component(job, actor->components->pdata[i], (guint16)job->actors->len);
    g_array_append_val(job->actors, record);
}

static guint32 add_pools(cooking *job, guint allowance, guint *ram_bytes)
{
    const GPtrArray *types = job->bank->types;
    g_autofree gbx_scene_pool *pools = g_new0(gbx_scene_pool, types->len + 1);
    for (guint i = 0; i < job->components->len; i++)
        pools[g_array_index(job->components, gbx_scene_component, i).type].capacity++;
    for (guint i = 0; i < types->len; i++) {
        const gbx_component_schema *type = types->pdata[i];
        g_autofree guint16 *needs = g_new(guint16, type->needs->len + 1);
        for (guint j = 0; j < type->needs->len; j++)
            needs[j] = number_of(job, type->needs->pdata[j]);
        pools[i].need_count = (uint16_t)type->needs->len;
        pools[i].needs_at = gbx_blob_add(job->blob, needs, type->needs->len * sizeof *needs);
        if (g_hash_table_contains(job->spawnable, type))
            pools[i].capacity = (uint16_t)(pools[i].capacity + allowance);
        *ram_bytes += pools[i].capacity * (GBX_BYTES_PER_COMPONENT + type->size);
    }
    *ram_bytes += gbx_drawing_ram_bytes(job->bank, pools);
    return gbx_blob_add(job->blob, pools, types->len * sizeof *pools);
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
        cost->vram_bytes +=
            gbx_texture_vram_bytes(gbx_bank_at(job->bank, places[i].texture)->bytes);
    }
    cost->fits_vram = gbx_pack_vram(video, textures, places, count);
    if (!cost->fits_vram) {
        g_autofree char *largest = gbx_bank_list_largest(job->bank, job->texture_ids, true);
        gbx_report_add(job->report, GBX_PROBLEM,
                       "%s: its textures do not fit in VRAM: they take %u KiB, and a %u x %u "
                       "display leaves %u KiB, in pages of 256 x 256; "
                       "lower \"max_size\" or \"bits\" under \"assets\" in " GBX_PROJECT_FILE
                       " for the largest:%s",
                       scene->path, gbx_kib(cost->vram_bytes), video.width, video.height,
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
    g_autoptr(GHashTable) spawnable = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    cooking job = {bank,  report,      g_byte_array_new(), actors, components,
                   links, texture_ids, spawnable,          used};

    gbx_scene_header header = {.background = gbx_color_word(scene->background),
                               .ambient = gbx_color_word(scene->lighting.ambient),
                               .point_lights = scene->lighting.point_lights};
    gbx_blob_add(job.blob, NULL, sizeof header);
    header.name_at = gbx_blob_add_string(job.blob, scene->name);
    g_autoptr(GBytes) probes = cost ? gbx_cook_variants(bank, scene, report) : NULL;
    if (probes)
        header.probes_at =
            gbx_blob_add(job.blob, g_bytes_get_data(probes, NULL), g_bytes_get_size(probes));
    for (guint i = 0; i < scene->actors->len; i++) add_actor(&job, scene->actors->pdata[i]);
    gbx_check_animators(bank, scene, report);
    gbx_check_regions(bank, scene, report);
    gbx_check_hud(bank, scene, report);
    header.actor_count = actors->len;
    header.actors_at = gbx_blob_add_array(job.blob, actors);
    header.component_count = components->len;
    header.components_at = gbx_blob_add_array(job.blob, components);
    header.link_count = links->len;
    header.links_at = gbx_blob_add_array(job.blob, links);
    guint allowance = cost ? (guint)scene->spawn_allowance : 0;
    header.actor_capacity = actors->len + allowance;
    guint ram_bytes =
        header.actor_capacity *
        (GBX_BYTES_PER_ACTOR +
         (bank->project->settings.interpolate ? GBX_BYTES_PER_INTERPOLATED_ACTOR : 0));
    use_what_scripts_name(&job);
    use_default_font(&job, scene);
    header.pools_at = add_pools(&job, allowance, &ram_bytes);
    if (cost) {
        header.texture_count = texture_ids->len;
        header.textures_at = place_textures(&job, scene, cost);
        g_autofree gbx_scene_pool *pools =
            g_memdup2(job.blob->data + header.pools_at, bank->types->len * sizeof *pools);
        header.collision_at = gbx_cook_collision(job.blob, bank, scene, pools, &ram_bytes, report);
        header.navigation_at = gbx_cook_navigation(job.blob, bank, scene, &ram_bytes, report);
        cost->ram_bytes = ram_bytes;
        g_ptr_array_add(bank->scene_uses, g_hash_table_ref(used));
    }
    return gbx_blob_finish(job.blob, &header, sizeof header);
}
