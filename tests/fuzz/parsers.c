/* libFuzzer's way into each parser that we wrote. FUZZ_PARSER names one, and FUZZ_PROJECT a
 * project, whose files each input stands in for. */
#include <stdlib.h>
#include <string.h>

#include "formats/bake.h"
#include "formats/hash.h"
#include "runtime/core/bank.h"
#include "runtime/storage/card_directory.h"
#include "tools/bake/bake_file.h"
#include "tools/base/drafts.h"
#include "tools/base/installation.h"
#include "tools/base/json_edit.h"
#include "tools/base/text.h"
#include "tools/import/child/reading.h"
#include "tools/import/midi.h"
#include "tools/import/polymesh.h"
#include "tools/player/input_file.h"
#include "tools/player/replay_file.h"
#include "tools/project/sample_list.h"
#include "tools/project/scene.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static gbx_project *project;
static gbx_schema *schema;

typedef struct {
    const char *path;
    GBytes *bytes;
    gbx_report *report;
} input;

/* What parses must still parse, and hold the new key, after an edit. */
static void read_json(input given)
{
    g_autofree char *text = gbx_text_decode(given.bytes, NULL);
    g_autoptr(gbx_json) json = text ? gbx_json_parse(text, NULL) : NULL;
    if (!json || json->type != GBX_JSON_OBJECT) return;
    g_autoptr(GString) edited = g_string_new(text);
    gbx_json_edit_set(edited, json->start, GBX_NAMES("added"), "7", NULL);
    g_autoptr(gbx_json) again = gbx_json_parse(edited->str, NULL);
    g_assert_nonnull(gbx_json_member(again, "added"));
}

static void read_project(input given)
{
    g_autoptr(gbx_project) read = gbx_project_load(project->folder, given.report);
    g_assert_true(read || given.report->problem_count);
}

static void read_scene(input given)
{
    gbx_scene *scene = gbx_scene_load(project, "scenes/main.json", schema, given.report);
    g_assert_true(scene || given.report->problem_count);
    if (scene) gbx_scene_free(scene);
}

static void read_sample_list(input given)
{
    g_autoptr(GArray) presets = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(gbx_instruments) list = gbx_read_sample_list(given.path, "", presets, given.report);
    g_assert_true(list || given.report->problem_count);
}

static void read_mesh(input given)
{
    g_autoptr(gbx_source_model) model = gbx_import_polymesh(given.path, given.report);
    g_assert_true(model || given.report->problem_count);
}

static void read_obj(input given)
{
    g_autofree char *text = gbx_read_obj_text(given.path, given.report, NULL);
    if (!text) return;
    g_autoptr(GString) materials = g_string_new(NULL);
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gbx_reading reading = {.mtl_text = materials, .used_materials = used};
    gbx_note_used_materials(&reading, text);
    g_bytes_unref(gbx_add_material_file(&reading, text, given.report));
    gbx_read_mtl_mapping(materials->str, "paint", &(gbx_uv_mapping){0});
}

static void read_input(input given)
{
    g_autoptr(GArray) changes = gbx_input_file_read(given.path, given.report);
    g_assert_true(changes || given.report->problem_count);
}

static void read_midi(input given)
{
    g_autoptr(gbx_midi) midi = gbx_midi_parse(given.bytes, NULL);
    g_assert_true(!midi || (midi->loop_start <= midi->loop_end && midi->loop_end <= midi->seconds));
}

static void read_replay(input given)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(gbx_replay_file) replay = gbx_replay_file_read(given.path, &error);
    g_assert_true(replay || error);
}

static void read_bake(input given)
{
    g_autoptr(gbx_bake_records) records = gbx_bake_records_new();
    if (gbx_bake_file_read(given.path, records) != GBX_BAKE_READ)
        g_assert_cmpuint(g_hash_table_size(records), ==, 0);
}

static void read_object_file(input given)
{
    g_autoptr(gbx_object_file) object = gbx_object_file_parse("script", given.bytes, NULL);
    if (!object) return;
    g_autoptr(gbx_schema) own = gbx_schema_new();
    gbx_schema_add(own, object, false, given.report);
    gbx_schema_check_needs(own, given.report);
    gbx_object_file_has_string(object, "name");
}

/* The console knows how much it has read. */
static void read_bank(input given)
{
    gsize size;
    const gbx_bank_header *bank = g_bytes_get_data(given.bytes, &size);
    if (size < sizeof *bank || bank->size > size || gbx_bank_problem(bank, bank->schema_hash))
        return;
    for (guint i = 0; i < bank->entry_count; i++)
        g_assert_cmpuint((guint64)bank->entries[i].offset + bank->entries[i].size, <=, size);
}

static void read_card(input given)
{
    gbx_card_directory directory = {0};
    for (guint32 address = GBX_CARD_ENTRIES_AT; address < GBX_CARD_SPARES_AT; address++) {
        const gbx_card_sector *sector =
            g_bytes_get_region(given.bytes, sizeof *sector, address * sizeof *sector, 1);
        if (!sector) return;
        gbx_directory_add(&directory, address, sector);
    }
    guint32 blocks;
    const int found[] = {gbx_directory_free_block(&directory),
                         gbx_directory_find(&directory, directory.listing.files[0].name, &blocks)};
    for (guint i = 0; i < G_N_ELEMENTS(found); i++)
        if (found[i] != GBX_NO_BLOCK)
            g_assert_cmpuint(gbx_directory_address(&directory, found[i], 1) *
                                 sizeof(gbx_card_sector),
                             <, 128U << 10);
}

/* Without these, next to no input would get past its checksum. */

static void sign_replay(guint8 *data, gsize size)
{
    if (size < sizeof(gbx_replay_header)) return;
    guint32 hash = GBX_HASH_START;
    for (gsize at = sizeof(gbx_replay_header); at < size; at++)
        hash = gbx_hash_word(hash, data[at]);
    memcpy(data + offsetof(gbx_replay_header, checksum), &hash, sizeof hash);
}

static void sign_bake(guint8 *data, gsize size)
{
    gbx_bake_header header;
    if (size < sizeof header) return;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(checksum, data + sizeof header, (gssize)(size - sizeof header));
    g_checksum_get_digest(checksum, data + offsetof(gbx_bake_header, digest),
                          &(gsize){sizeof header.digest});
}

static const struct parser {
    const char *name, *file;
    void (*read)(input given);
    void (*sign)(guint8 *data, gsize size);
} parsers[] =
    {
        {"json", "any", read_json},
        {"project", GBX_PROJECT_FILE, read_project},
        {"scene", "scenes/main.json", read_scene},
        {"samples", "any", read_sample_list},
        {"mesh", "any", read_mesh},
        {"obj", "any", read_obj},
        {"input", "any", read_input},
        {"midi", "any", read_midi},
        {"replay", "any", read_replay, sign_replay},
        {"bake", "scenes/main.json", read_bake, sign_bake},
        {"object", "any", read_object_file},
        {"bank", "any", read_bank},
        {"card", "any", read_card},
},
  *parser;

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc;
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    gbx_installation_start(**argv);
    for (guint i = 0; i < G_N_ELEMENTS(parsers); i++)
        if (g_strcmp0(parsers[i].name, g_getenv("FUZZ_PARSER")) == 0) parser = &parsers[i];
    g_autoptr(gbx_report) report = gbx_report_new();
    g_autofree char *library = gbx_data_path("libgreybox.a");
    g_autoptr(GPtrArray) engine =
        g_ptr_array_new_with_free_func((GDestroyNotify)gbx_object_file_free);
    project = parser ? gbx_project_load(g_getenv("FUZZ_PROJECT"), report) : NULL;
    g_assert_true(project && gbx_archive_read(library, engine, NULL));
    schema = gbx_schema_new();
    for (guint i = 0; i < engine->len; i++) gbx_schema_add(schema, engine->pdata[i], true, report);
    gbx_schema_check_needs(schema, report);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    guint8 *copy = g_memdup2(data, size);
    if (parser->sign) parser->sign(copy, size);
    char *path = g_build_filename(project->folder, parser->file, NULL);
    GBytes *bytes = g_bytes_new_take(copy, size);
    g_autoptr(gbx_report) report = gbx_report_new();
    g_autoptr(GHashTable) drafts = gbx_drafts_new();
    g_hash_table_insert(drafts, path, bytes);
    gbx_drafts_use(drafts);
    parser->read((input){path, bytes, report});
    gbx_drafts_use(NULL);
    return 0;
}
