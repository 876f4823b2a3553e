/* Everything that a game's scenes need, gathered into a bank. */
#pragma once

#include "formats/bank.h"
#include "formats/scene.h"
#include "tools/project/inventory.h"

typedef struct {
    gbx_entry_kind kind;
    char *name; /* for people */
    GBytes *bytes;
    guint page;       /* that holds it, or zero */
    bool is_left_out; /* a mesh that only gave colliders their shape */
    bool may_be_music;
    bool is_linked; /* once the game is stored */
} gbx_cooked_entry;

/** What a scene takes of the console's memory while it runs. */
typedef struct {
    guint vram_bytes, ram_bytes;
    bool fits_vram;
} gbx_scene_cost;

typedef struct {
    const gbx_project *project;
    const GPtrArray *types; /* gbx_component_schema, as the game numbers them */
    GPtrArray *entries;     /* by number; the first is unused */
    GHashTable *asset_ids;  /* by asset; zero for one that failed */
    GArray *scene_costs;
    const gbx_inventory *inventory;
    GHashTable *variant_ids;   /* by the gbx_reference of the Mesh that each was cooked for */
    GHashTable *cooked_levels; /* each gbx_level's plain meshes */
    GArray *streams;           /* or NULL */
    GBytes *xa_file;           /* them, interleaved for the disc; or NULL */
    GPtrArray *scene_uses;     /* for each scene, a set of the entry numbers that it needs */
    GPtrArray *pages;          /* gbx_cooked_page, by number; the first is unused */
    GArray *page_uses;         /* gbx_page_use */
} gbx_bank;

/** Reports every problem; the bank is fit to write only if there was none. */
gbx_bank *gbx_bank_cook(const gbx_project *project, const gbx_inventory *inventory,
                        const GPtrArray *types, gbx_report *report);
void gbx_bank_free(gbx_bank *bank);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_bank, gbx_bank_free)

/** Lines that name the largest of some entries. `ids` is of guint16, or NULL for all; the size is
 *  in VRAM or in the bank. */
char *gbx_bank_list_largest(const gbx_bank *bank, const GArray *ids, bool in_vram);

/** The entry number of an asset, a prefab or a scene; zero if it could not be read. */
guint16 gbx_bank_id(gbx_bank *bank, gbx_property_kind kind, const char *path, gbx_report *report);

/* For cooking scenes. */

/** The number of an entry with these bytes, which is added if there is none. */
guint16 gbx_bank_add(gbx_bank *bank, gbx_entry_kind kind, const char *name, GBytes *bytes);

/** The mesh's entry number, cooking it the first time; zero if that failed. */
guint16 gbx_bank_model(gbx_bank *bank, const char *asset, gbx_report *report);

/** What a reference to a model shows: its actor's own variant, if it has one. */
guint16 gbx_bank_mesh(gbx_bank *bank, const gbx_reference *model, gbx_report *report);

struct gbx_cooked_model;
guint16 gbx_bank_add_model(gbx_bank *bank, const char *name, const struct gbx_cooked_model *model);

/** Cooks the meshes that are baked, subdivided or restyled. Returns the scene's probes, if any. */
GBytes *gbx_cook_variants(gbx_bank *bank, const gbx_scene *scene, gbx_report *report);

static inline gbx_cooked_entry *gbx_bank_at(const gbx_bank *bank, guint id)
{
    return bank->entries->pdata[id];
}

const void *gbx_bank_entry_data(const gbx_bank *bank, guint id);

/** How many of a built-in component a scene's pools hold; -1 if the game does not link it. */
gint gbx_pool_capacity(const gbx_bank *bank, const gbx_scene_pool *pools, const char *name);

void gbx_bank_start_pages(gbx_bank *bank);
void gbx_bank_free_pages(gbx_bank *bank);

/** Once every mesh is final: puts those that can be streamed in pages, and tells the scenes. */
void gbx_bank_page_meshes(gbx_bank *bank, gbx_report *report);

/** Likewise: gives masks to the scenes that ask for them. */
void gbx_bank_add_visibility(gbx_bank *bank, gbx_report *report);

/** Appends data to a cooked scene, and puts its offset in the header's field at `field_offset`. */
void gbx_bank_extend_scene(gbx_bank *bank, guint scene, gsize field_offset, const void *data,
                           gsize size);

/** `cost` is NULL for a prefab. */
GBytes *gbx_cook_scene(gbx_bank *bank, const gbx_scene *scene, gbx_scene_cost *cost,
                       gbx_report *report);
