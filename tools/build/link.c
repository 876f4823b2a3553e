#include "tools/build/link.h"

#include <string.h>

#include "formats/executable.h"
#include "formats/settings.h"
#include "tools/base/files.h"
#include "tools/base/installation.h"
#include "tools/base/process.h"
#include "tools/build/compile.h"
#include "tools/cook/blob.h"

#define RAM_BASE 0x80000000U

/* Only C identifiers go into it. */
GBytes *gbx_game_source(const gbx_usage *usage, const char *definitions)
{
    GString *source =
        g_string_new("#include \"runtime/app/game.h\"\n\n"
                     "__asm__(\".pushsection .gbx_bank, \\\"a\\\"\\n .balign 4\\n\"\n"
                     "        \"gbx_linked_bank: .incbin \\\"game.bank\\\"\\n .popsection\");\n"
                     "extern const gbx_bank_header gbx_linked_bank;\n");
    g_string_append(source, definitions);
    g_autoptr(GString) types = g_string_new(NULL), systems = g_string_new(NULL);
    for (guint i = 0; i < usage->types->len; i++) {
        const char *symbol = ((const gbx_component_schema *)usage->types->pdata[i])->symbol;
        g_string_append_printf(source, "extern gbx_component_type %s;\n", symbol);
        g_string_append_printf(types, "&%s, ", symbol);
    }
    for (guint i = 0; i < usage->systems->len; i++) {
        g_string_append_printf(source, "extern const gbx_system %s;\n",
                               (const char *)usage->systems->pdata[i]);
        g_string_append_printf(systems, "&%s, ", (const char *)usage->systems->pdata[i]);
    }
    g_string_append_printf(source,
                           "\nconst gbx_game gbx_the_game = {\n"
                           "    .schema_hash = 0x%08X,\n"
                           "    .bank = &gbx_linked_bank,\n"
                           "    .types = (gbx_component_type *const[]){%s0},\n"
                           "    .type_count = %u,\n"
                           "    .systems = (const gbx_system *const[]){%s0},\n"
                           "    .system_count = %u,\n"
                           "};\n",
                           gbx_usage_schema_hash(usage), types->str, usage->types->len,
                           systems->str, usage->systems->len);
    return g_string_free_to_bytes(source);
}

static GBytes *get(const char *folder, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return gbx_file_read(path, error);
}

static bool run(const char *folder, GStrvBuilder *command, GError **error)
{
    g_auto(GStrv) arguments = g_strv_builder_end(command);
    g_auto(gbx_process) process = {0};
    return gbx_process_run(&process, folder, (const char *const *)arguments, error) &&
           (process.succeeded ||
            gbx_set_error(error, "the game cannot be linked:\n%s", process.complaints));
}

static bool compile_game(const char *folder, const gbx_usage *usage, const char *definitions,
                         GBytes *bank, GError **error)
{
    g_autoptr(GBytes) source = gbx_game_source(usage, definitions);
    g_autoptr(GStrvBuilder) command = gbx_compiler_command(error);
    if (!command || !gbx_folder_put(folder, "game.c", source, error) ||
        !gbx_folder_put(folder, "game.bank", bank, error))
        return false;
    g_strv_builder_add_many(command, "-g0", "-c", "game.c", NULL);
    return run(folder, command, error);
}

static bool run_linker(const char *folder, const GPtrArray *scripts, GError **error)
{
    g_autofree char *layout = gbx_data_path("console.ld"), *engine = gbx_data_path("libgreybox.a");
    g_autoptr(GStrvBuilder) command = gbx_compiler_command(error);
    if (!command) return false;
    g_strv_builder_add_many(command, "-nostdlib", "-static", "-no-pie",
                            "-Wl,--build-id=none,--gc-sections,-Map=game.map,-u,gbx_entry_point",
                            "-T", layout, "-o", "game.elf", "game.o", NULL);
    for (guint i = 0; i < scripts->len; i++) {
        const gbx_object_file *script = scripts->pdata[i];
        g_autofree char *name = g_strconcat(script->name, ".o", NULL);
        if (!gbx_folder_put(folder, name, script->bytes, error)) return false;
        g_strv_builder_add(command, name);
    }
    g_strv_builder_add(command, engine);
    return run(folder, command, error);
}

static GBytes *to_executable(const gbx_program_image *image, gbx_video_mode video)
{
    gbx_blob_pad(image->bytes, GBX_EXE_HEADER_BYTES);
    gbx_exe_header header = {
        .magic = GBX_EXE_MAGIC,
        .entry = image->entry,
        .load_address = image->start,
        .load_size = image->bytes->len,
        .stack_base = RAM_BASE + GBX_RAM_BYTES - 16,
        .maker = GBX_EXE_MAKER,
    };
    g_strlcpy(header.region, video.pal ? "for Europe area" : "for North America area",
              sizeof header.region);
    GByteArray *file = g_byte_array_new();
    gbx_blob_add(file, NULL, GBX_EXE_HEADER_BYTES);
    gbx_blob_add(file, image->bytes->data, image->bytes->len);
    return gbx_blob_finish(file, &header, sizeof header);
}

bool gbx_link(gbx_program *program, const GPtrArray *scripts, const gbx_usage *usage,
              const char *definitions, GBytes *bank, gbx_video_mode video, GError **error)
{
    g_autoptr(gbx_scratch) folder = gbx_scratch_new(error);
    if (!folder || !compile_game(folder, usage, definitions, bank, error) ||
        !run_linker(folder, scripts, error))
        return false;
    program->elf = get(folder, "game.elf", error);
    program->map = program->elf ? get(folder, "game.map", error) : NULL;
    g_autoptr(gbx_object_file) elf =
        program->map ? gbx_object_file_parse("the linked game", program->elf, error) : NULL;
    if (!elf) return false;
    gbx_program_image image = gbx_object_file_image(elf);
    program->ram_bytes = image.end - RAM_BASE;
    program->executable = to_executable(&image, video);
    g_byte_array_unref(image.bytes);
    return true;
}

void gbx_program_clear(gbx_program *program)
{
    g_bytes_unref(program->elf);
    g_bytes_unref(program->map);
    g_bytes_unref(program->executable);
}
