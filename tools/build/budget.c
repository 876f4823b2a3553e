#include "tools/build/budget.h"

#include "formats/settings.h"
#include "tools/cook/audio/sound_ram.h"
#include "tools/cook/images/vram.h"
#include "tools/cook/store/homes.h"

static void clear_budget(gpointer budget)
{
    g_free(((gbx_scene_budget *)budget)->uses);
}

GArray *gbx_scene_budgets(const gbx_bank *bank, const gbx_stored_game *game, guint ram_bytes)
{
    GArray *budgets = g_array_new(FALSE, FALSE, sizeof(gbx_scene_budget));
    g_array_set_clear_func(budgets, clear_budget);
    guint largest = 0;
    for (guint i = 0; i < bank->scene_costs->len; i++)
        largest = MAX(largest, game->scenes[i].ram_bytes);
    for (guint i = 0; i < bank->scene_costs->len; i++) {
        const gbx_cooked_entry *entry = bank->entries->pdata[GBX_ID_FIRST_SCENE + i];
        const gbx_scene_budget budget = {
            entry,
            ram_bytes - largest + game->scenes[i].ram_bytes,
            {g_array_index(bank->scene_costs, gbx_scene_cost, i).vram_bytes,
             gbx_vram_free_bytes(bank->project->settings.video), game->scenes[i].sound_ram_bytes,
             gbx_sound_ram_limit(bank->project)},
            g_new0(bool, bank->entries->len)};
        gbx_find_scene_entries(bank, i, budget.uses);
        g_array_append_val(budgets, budget);
    }
    return budgets;
}

char *gbx_define_scene_memories(const char *definitions, const GArray *budgets)
{
    GString *source = g_string_new(definitions);
    g_string_append(source, "const gbx_scene_memory gbx_scene_memories[] = {\n");
    for (guint i = 0; i < budgets->len; i++) {
        const gbx_scene_memory *memory = &g_array_index(budgets, gbx_scene_budget, i).memory;
        g_string_append_printf(source, "    {%u, %u, %u, %u},\n", memory->vram_bytes,
                               memory->vram_limit, memory->sound_ram_bytes,
                               memory->sound_ram_limit);
    }
    return g_string_free(g_string_append(source, "};\n"), FALSE);
}

static void add_line(GString *text, const char *label, const GArray *budgets, gsize field_offset,
                     guint limit)
{
    enum { BAR_LENGTH = 20 };
    const gbx_scene_budget *all = &g_array_index(budgets, gbx_scene_budget, 0), *largest = all;
    guint most = 0, least = G_MAXUINT;
    for (const gbx_scene_budget *scene = all; scene != all + budgets->len; scene++) {
        const guint bytes = G_STRUCT_MEMBER(guint, scene, field_offset);
        if (bytes > most) largest = scene;
        most = MAX(most, bytes);
        least = MIN(least, bytes);
    }
    g_string_append_printf(text, "%s  %-9s %4u of %4u KiB  [", text->len ? "\n" : "", label,
                           gbx_kib(most), limit / 1024);
    for (guint i = 0; i < BAR_LENGTH; i++)
        g_string_append_c(text, i * limit < most * BAR_LENGTH ? '#' : '.');
    g_string_append_c(text, ']');
    if (most != least) g_string_append_printf(text, "  in %s", largest->entry->name);
}

char *gbx_budget_summary(const GArray *budgets)
{
    const gbx_scene_memory *limits = &g_array_index(budgets, gbx_scene_budget, 0).memory;
    GString *text = g_string_new(NULL);
    add_line(text, "RAM", budgets, offsetof(gbx_scene_budget, ram_bytes), GBX_RAM_BYTES);
    add_line(text, "VRAM", budgets, offsetof(gbx_scene_budget, memory.vram_bytes),
             limits->vram_limit);
    add_line(text, "Sound RAM", budgets, offsetof(gbx_scene_budget, memory.sound_ram_bytes),
             limits->sound_ram_limit);
    return g_string_free(text, FALSE);
}
