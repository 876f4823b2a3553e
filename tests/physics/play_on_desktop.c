/* Runs a built game's scenes on the desktop build of the engine, with the scripts beside this file.
 *
 *      play_on_desktop GAME.elf ADDRESS_OF_GBX_THE_GAME TICKS [ACTOR...]
 *
 * It prints those actors' positions and rotations after each tick, and the state hash at the end.
 */
#include <greybox/greybox.h>
#include <stdio.h>

#include "runtime/core/bank.h"
#include "runtime/world/components.h"
#include "runtime/world/world.h"
#include "tools/base/files.h"
#include "tools/base/object_file.h"

extern const gbx_system gbx_collision_system, gbx_character_system, gbx_joint_system,
    gbx_physics_system;
extern gbx_component_type Drifter_type, Stirrer_type;

/* Colliders look for it, to take their size. */
gbx_component_type gbx_mesh_type;

static gbx_program_image image;

static const uint32_t *on_console(uint32_t address)
{
    return (const void *)(image.bytes->data + (address - image.start));
}

/* Those that only draw are known by their size alone. */
static gbx_component_type *type_like(const uint32_t *console_type)
{
    static const gbx_any_definition no_hooks;
    static gbx_component_type stand_ins[32], *next = stand_ins;
    gbx_component_type *known[] = {&gbx_collider_type,  &gbx_body_type, &gbx_joint_type,
                                   &gbx_character_type, &Drifter_type,  &Stirrer_type};
    const char *name = (const char *)on_console(console_type[0]);
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (g_str_equal(known[i]->name, name)) return known[i];
    gbx_component_type *type = g_str_equal(name, "gbx_mesh") ? &gbx_mesh_type : next++;
    *type = (gbx_component_type){.name = name, .size = console_type[1], .definition = &no_hooks};
    return type;
}

static bool has_system(const uint32_t *names, uint32_t count, const gbx_system *system)
{
    for (uint32_t i = 0; i < count; i++)
        if (g_str_equal(on_console(*on_console(names[i])), system->name)) return true;
    return system == &gbx_world_hooks;
}

/* `game` is the console's gbx_game. */
static void start(const uint32_t *game)
{
    enum { BANK = 1, TYPES, TYPE_COUNT, SYSTEMS, SYSTEM_COUNT };
    static uint64_t memory[1 << 19];
    static gbx_component_type *types[32];
    static const gbx_system *systems[] = {&gbx_collision_system, &gbx_world_hooks,
                                          &gbx_character_system, &gbx_physics_system,
                                          &gbx_joint_system};
    gbx_arena arena = {(uint8_t *)memory, (uint8_t *)memory + sizeof memory};
    const gbx_bank_header *bank = (const void *)on_console(game[BANK]);
    gbx_entries_start(&arena, bank);
    gbx_bank_mount(bank);
    gbx_world_parts parts = {gbx_entry(GBX_ID_SETTINGS, GBX_ENTRY_SETTINGS), types,
                             game[TYPE_COUNT], systems};
    for (uint32_t i = 0; i < parts.type_count; i++)
        types[i] = type_like(on_console(on_console(game[TYPES])[i]));
    for (size_t i = 0; i < G_N_ELEMENTS(systems); i++)
        if (has_system(on_console(game[SYSTEMS]), game[SYSTEM_COUNT], systems[i]))
            systems[parts.system_count++] = systems[i];
    gbx_world_start(arena, &parts);
    gbx_world_enter(0);
}

int main(int count, char **arguments)
{
    g_autoptr(GBytes) bytes = count < 4 ? NULL : gbx_file_read(arguments[1], NULL);
    g_autoptr(gbx_object_file) program =
        bytes ? gbx_object_file_parse(arguments[1], bytes, NULL) : NULL;
    if (!program) return 2;
    image = gbx_object_file_image(program);
    start(on_console((uint32_t)g_ascii_strtoull(arguments[2], NULL, 16)));
    for (guint64 left = g_ascii_strtoull(arguments[3], NULL, 10); left; left--) {
        gbx_world_tick();
        gbx_world_place(GBX_ONE);
        for (int i = 4; i < count; i++) {
            gbx_actor actor = gbx_find(arguments[i]);
            gbx_vec3 at = gbx_world_position(actor), turn = gbx_world_rotation(actor);
            printf("%d %d %d %d %d %d\n", at.x, at.y, at.z, turn.x, turn.y, turn.z);
        }
    }
    printf("%08x\n", gbx_world_hash());
    return 0;
}
