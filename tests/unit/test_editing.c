/* The editor's document, commands and undo. */
#include "tests/unit/editing.h"

#include <greybox/mesh.h>

#include "tools/editor/document/light_survey.h"
#include "tools/import/blockout.h"

static void set(const char *const *path, const char *value)
{
    assert_true(gbx_set_actor_value(work, path, value, 0, NULL));
}

TEST(a_save_changes_only_what_was_edited)
{
    choose("House");
    set(GBX_NAMES("position"), "[1.5, 2, 0]");
    assert_true(save());
    g_autoptr(GString) expected = g_string_new(SCENE_TEXT);
    g_string_replace(expected, "[1.50, 0, 0]", "[1.50, 2, 0]", 1);
    g_autofree char *saved = read_file("scenes/main.json");
    assert_string_equal(saved, expected->str);
    assert_false(gbx_workspace_is_modified(work));
}

TEST(baked_lighting_and_static_go_together)
{
    choose("Cube");
    set(GBX_NAMES("components", "Mesh", "lighting"), "\"baked\"");
    assert_shows("\"Cube\", \"static\": true");
    set(GBX_NAMES("static"), "false");
    const gbx_scene_node *cube = item_at("Cube")->node;
    assert_false(cube->is_static);
    assert_int_equal(((const gbx_mesh *)gbx_scene_node_built_in(cube, "Mesh"))->lighting,
                     GBX_LIGHTING_REALTIME);
}

TEST(a_source_node_is_changed_by_overrides)
{
    choose("Level/Wall");
    set(GBX_NAMES("position"), "[0, 3, 0]");
    assert_shows("\"overrides\": { \"Wall\": { \"position\": [0, 3, 0] } }");
    assert_int_equal(item_at("Level/Wall")->node->position.y, 3 * 4096);
    set(GBX_NAMES("static"), "false");
    assert_false(item_at("Level/Wall")->node->is_static);
    assert_true(gbx_remove_component(work, "Mesh", NULL));
    assert_null(gbx_scene_node_component(item_at("Level/Wall")->node, "Mesh"));
    assert_false(gbx_delete_selection(work, NULL));
}

static const char *followed(void)
{
    const gbx_reference *target = gbx_component_reference(
        gbx_scene_node_component(item_at("Camera")->node, "FollowCamera"), "target");
    assert_true(target->actor >= 0);
    return work->outline.items[target->actor].node->path;
}

TEST(references_outlive_copies_and_new_names)
{
    choose("House");
    assert_true(gbx_duplicate_selection(work, NULL));
    assert_string_equal(gbx_workspace_active(work)->node->name, "House 2");
    assert_string_not_equal(item_at("House/Door")->node->id, item_at("House 2/Door")->node->id);
    assert_string_equal(followed(), "House/Door");
    gbx_workspace_undo(work);
    choose("House/Door");
    assert_true(gbx_rename_active(work, "Gate", NULL));
    assert_string_equal(followed(), "House/Gate");
    assert_shows("/* creaks */");
}

TEST(a_copy_renews_ids_and_nothing_that_is_only_spelled_like_one)
{
    write_file("scenes/main.json",
               "{ \"actors\": [{ \"name\": \"Hero\", \"id\": \"hero\", \"tags\": [\"hero\"],\n"
               "  \"children\": [{ \"name\": \"Eye\", \"components\": { \"Camera\": {},\n"
               "    \"FollowCamera\": { \"target\": \"hero\" } } }] }] }");
    reopen();
    choose("Hero");
    assert_true(gbx_duplicate_selection(work, NULL));
    const gbx_item *copy = item_at("Hero 2");
    assert_string_not_equal(copy->node->id, "hero");
    assert_string_equal(copy->node->tags->pdata[0], "hero");
    const gbx_component *follower =
        gbx_scene_node_component(item_at("Hero 2/Eye")->node, "FollowCamera");
    assert_int_equal(gbx_component_reference(follower, "target")->actor, copy->index);
}

TEST(a_part_of_a_property_changes_alone)
{
    write_file(
        "scenes/main.json",
        "{ \"actors\": [{ \"name\": \"Box\", \"components\": { \"Mesh\": {\n"
        "  \"model\": {\n    \"Size\": [\"2\", 1.0, 3], // wide\n    \"tile\": 1\n  } } } }] }");
    reopen();
    g_autoptr(GString) expected = g_string_new(work->shown->text->str);
    g_string_replace(expected, "\"tile\": 1", "\"tile\": 4", 1);
    choose("Box");
    set(GBX_NAMES("components", "Mesh", "model", "tile"), "4");
    assert_string_equal(work->shown->text->str, expected->str);
}

TEST(a_new_actor_is_one_step_and_replaces_nothing)
{
    assert_true(gbx_create_preset(work, "Text", NULL, NULL));
    assert_non_null(item_at("Canvas/Text"));
    gbx_workspace_undo(work);
    assert_false(gbx_workspace_is_modified(work));
    write_file("scenes/main.json", "{ \"actors\": { \"name\": \"Only\" } }");
    reopen();
    assert_false(gbx_create_preset(work, "Empty", NULL, NULL));
    assert_shows("Only");
}

TEST(a_new_parent_leaves_an_actor_where_it_is)
{
    choose("Cube");
    assert_true(gbx_reparent_selection(work, item_at("House"), GBX_DROP_INSIDE, NULL));
    mat4 world, identity = GLM_MAT4_IDENTITY_INIT;
    gbx_scene_node_matrix(work->scene, item_at("House/Cube")->node, world);
    for (int i = 0; i < 16; i++) assert_near(world[i / 4][i % 4], identity[i / 4][i % 4], 0.001);
    assert_true(gbx_reparent_selection(work, item_at("Camera"), GBX_DROP_BEFORE, NULL));
    assert_int_equal(item_at("Cube")->index, 0);
    choose("House");
    assert_false(gbx_reparent_selection(work, item_at("House/Door"), GBX_DROP_INSIDE, NULL));
}

TEST(a_pose_survives_its_matrix)
{
    for (int trial = 0; trial < 500; trial++) {
        const gbx_scene_node node = {.parent = -1,
                                     .rotation = {trial % 5 ? random_within(180 * 4096) : 90 * 4096,
                                                  random_within(180 * 4096),
                                                  random_within(180 * 4096)},
                                     .scale = {trial % 2 ? 8192 : -8192, 4096, 2048}};
        mat4 expected, again;
        gbx_scene_node_matrix(work->scene, &node, expected);
        gbx_pose pose = gbx_pose_from_matrix(expected);
        gbx_pose_rotation(&pose, again);
        glm_scale(again, pose.scale);
        for (int i = 0; i < 12; i++) assert_near(again[i / 4][i % 4], expected[i / 4][i % 4], 0.01);
    }
}

TEST(a_prefab_stands_in_for_its_actor)
{
    choose("House");
    assert_true(gbx_save_as_prefab(work, NULL));
    assert_shows("\"prefab\": \"prefabs/house.json\"");
    assert_int_equal(item_at("House")->node->position.x, 6144);
    choose("House/Door");
    assert_false(gbx_set_actor_value(work, GBX_NAMES("active"), "false", 0, NULL));
    assert_true(gbx_workspace_show(work, "prefabs/house.json", NULL));
    choose("House/Door");
    set(GBX_NAMES("active"), "false");
    assert_true(gbx_workspace_show(work, "scenes/main.json", NULL));
    assert_false(item_at("House/Door")->node->active);
}

TEST(components_come_with_their_needs_and_hud_items_with_a_canvas)
{
    assert_true(gbx_create_preset(work, "Text", NULL, NULL));
    assert_non_null(item_at("Canvas/Text"));
    assert_false(gbx_remove_component(work, "Rect", NULL));
    assert_true(gbx_create_preset(work, "Empty", (vec3){0}, NULL));
    assert_true(gbx_add_component(work, "Text", NULL));
    assert_non_null(gbx_scene_node_component(item_at("Empty")->node, "Rect"));
}

TEST(a_diagnostic_names_its_culprit)
{
    const gbx_diagnostic *last = work->report->diagnostics->pdata[1];
    assert_ptr_equal(gbx_outline_blame(&work->outline, work->scene, last->text),
                     item_at("House/Door"));
    assert_ptr_equal(gbx_outline_blame(&work->outline, work->scene, "Cube blinked"),
                     item_at("Cube"));
    assert_null(gbx_outline_blame(&work->outline, work->scene, "Cubes"));
}

TEST(a_change_from_outside_never_replaces_unsaved_edits)
{
    write_file("scenes/main.json", "{ \"actors\": [{ \"name\": \"First\" }] }");
    gbx_workspace_check_files(work);
    choose("First");
    assert_false(gbx_workspace_is_modified(work));
    assert_true(gbx_rename_active(work, "Mine", NULL));
    write_file("scenes/main.json", "{ \"actors\": [{ \"name\": \"Theirs\" }] }");
    assert_false(save());
    assert_non_null(item_at("Mine"));
    gbx_workspace_resolve(work, gbx_workspace_conflict(work), true);
    assert_non_null(item_at("Theirs"));
    gbx_workspace_undo(work);
    assert_true(save());
    reopen();
    assert_non_null(item_at("Mine"));
}

TEST(unsaved_edits_outlive_the_program)
{
    assert_true(gbx_create_preset(work, "Ramp", (vec3){0}, NULL));
    assert_true(gbx_workspace_keep_edits(work, NULL));
    reopen();
    assert_null(item_at("Ramp"));
    assert_true(gbx_workspace_recover_edits(work));
    assert_non_null(item_at("Ramp"));
    assert_true(save());
    reopen();
    assert_false(gbx_workspace_recover_edits(work));
}

static gpointer run_survey(gpointer survey)
{
    gbx_light_survey_run(survey);
    return NULL;
}

/* Returns a hash of the light that the first actor shows, or zero for none. */
static guint64 finish_survey(gbx_light_store *store, gbx_light_survey *survey, bool is_stale)
{
    g_thread_join(g_thread_new(NULL, run_survey, survey));
    assert_non_null(survey->records);
    assert_int_equal(gbx_light_survey_is_stale(survey), is_stale);
    gbx_light_store_take(store, work, survey);
    const gbx_lit_mesh *lit = g_hash_table_lookup(survey->lit_meshes, work->outline.items->key);
    const guint64 hash = lit ? lit->hash : 0;
    gbx_light_survey_free(survey);
    return hash;
}

static guint64 shown_light(gbx_light_store *store, bool is_stale)
{
    return finish_survey(store, gbx_light_survey_new(work, store, false), is_stale);
}

TEST(a_bake_is_discarded_if_the_scene_changes_meanwhile)
{
    write_file("scenes/main.json", "{ \"actors\": [] }");
    reopen();
    assert_true(gbx_create_preset(work, "Plane", NULL, NULL));
    assert_true(gbx_create_preset(work, "Point Light", NULL, NULL));
    gbx_light_store store = {0};
    gbx_light_store_read(&store, work);
    assert_int_equal(shown_light(&store, true), 0);
    const guint64 first = finish_survey(&store, gbx_light_survey_new(work, &store, true), false);
    assert_int_equal(shown_light(&store, false), first);

    set(GBX_NAMES("position"), "[0, 1, 0]");
    assert_int_equal(shown_light(&store, true), first);
    gbx_light_survey *overtaken = gbx_light_survey_new(work, &store, true);
    set(GBX_NAMES("position"), "[0, 3, 0]");
    assert_int_not_equal(finish_survey(&store, overtaken, false), first);
    assert_int_equal(shown_light(&store, true), first);
    gbx_light_store_clear(&store);
}

/* Also checks that it is closed: each edge is met once from each side. */
static double volume_of(const gbx_polymesh *mesh)
{
    const guint count = mesh->vertices->len;
    g_autofree int *balance = g_new0(int, (gsize)count *count);
    double volume = 0;
    for (guint i = 0; i < mesh->faces->len; i++) {
        g_autoptr(GArray) corners = gbx_polymesh_triangles(mesh, gbx_polymesh_face_at(mesh, i));
        for (const guint32 *at = (guint32 *)corners->data, *end = at + corners->len; at != end;
             at += 3) {
            vec3 across;
            glm_vec3_cross(gbx_polymesh_position(mesh, at[0]), gbx_polymesh_position(mesh, at[1]),
                           across);
            volume += glm_vec3_dot(across, gbx_polymesh_position(mesh, at[2])) / 6;
            for (int j = 0; j < 3; j++) {
                balance[at[j] * count + at[(j + 1) % 3]]++;
                balance[at[(j + 1) % 3] * count + at[j]]--;
            }
        }
    }
    for (guint i = 0; i < count * count; i++) assert_int_equal(balance[i], 0);
    return volume;
}

TEST(shapes_are_closed_and_hold_what_geometry_says)
{
    const double shares[] = {[GBX_BLOCKOUT_BOX] = 1,
                             [GBX_BLOCKOUT_RAMP] = 0.5,
                             [GBX_BLOCKOUT_STAIRS] = 0.625,
                             [GBX_BLOCKOUT_CYLINDER] = G_PI / 4,
                             [GBX_BLOCKOUT_SPHERE] = G_PI / 6};
    for (gint32 kind = 0; kind <= GBX_BLOCKOUT_SPHERE; kind++) {
        const gbx_blockout shape = {kind, {8192, 12288, 4096}, 4096, 4, 32};
        g_autoptr(gbx_polymesh) mesh = gbx_blockout_mesh(&shape);
        if (kind != GBX_BLOCKOUT_PLANE) assert_near(volume_of(mesh), 6 * shares[kind], 0.06);
    }
}

static gbx_document *new_editable_box(void)
{
    assert_true(gbx_create_preset(work, "Box", (vec3){0}, NULL));
    assert_true(gbx_make_editable(work, NULL));
    return gbx_workspace_document(work, gbx_editable_mesh_of(gbx_workspace_active(work)), NULL);
}

TEST(edited_faces_leave_a_mesh_closed)
{
    enum { TOP = 1 };
    gbx_document *document = new_editable_box();
    g_autoptr(gbx_polymesh) mesh = gbx_read_mesh_document(document, NULL);
    g_autoptr(GHashTable) faces = g_hash_table_new(NULL, NULL);
    g_hash_table_add(faces, GUINT_TO_POINTER(TOP));
    gbx_subdivide_faces(mesh, faces);
    assert_int_equal(g_hash_table_size(faces), 4);
    g_hash_table_remove(faces, GUINT_TO_POINTER(TOP));
    gbx_extrude_faces(mesh, faces, 2);
    gbx_commit_mesh(work, document, mesh, "Edit", 0);
    g_autoptr(gbx_polymesh) written = gbx_read_mesh_document(document, NULL);
    assert_int_equal(written->faces->len, 6 + 3 + 8);
    assert_near(volume_of(written), 1 + 0.75 * 2, 0.001);
}

static const gbx_item *any_item(void)
{
    return work->outline.count ? &work->outline.items[random_bits() % work->outline.count] : NULL;
}

static void edit_faces_at_random(gbx_document *document)
{
    g_autoptr(gbx_polymesh) mesh = gbx_read_mesh_document(document, NULL);
    g_autoptr(GHashTable) faces = g_hash_table_new(NULL, NULL);
    g_hash_table_add(faces, GUINT_TO_POINTER(random_bits() % mesh->faces->len));
    switch (random_bits() % 3) {
    case 0: gbx_extrude_faces(mesh, faces, 0.5F); break;
    case 1: gbx_subdivide_faces(mesh, faces); break;
    default: gbx_delete_faces(work, document, faces, NULL); return;
    }
    gbx_commit_mesh(work, document, mesh, "Edit", 0);
}

/* Many are refused, which must change nothing. */
static void edit_at_random(gbx_document *mesh)
{
    static const char *const components[] = {"Mesh", "Light", "Collider", "Text", "Gone"};
    const char *component = components[random_bits() % G_N_ELEMENTS(components)];
    vec3 place = {(float)random_within(9), (float)random_within(900) / 100, 1};
    g_autofree char *vector = gbx_numbers_to_json(place, 3);
    const guint gesture = (guint)(random_bits() % 3);
    for (guint i = 0, more = random_bits() % 3; i <= more; i++)
        gbx_workspace_select_item(work, any_item(), i > 0);
    switch (random_bits() % 14) {
    case 0: gbx_create_preset(work, gbx_actor_presets[random_bits() % 15].name, place, NULL); break;
    case 1: gbx_create_from_asset(work, "prefabs/lamp.json", any_item(), place, NULL); break;
    case 2: gbx_rename_active(work, random_bits() % 2 ? "Door" : "\"Zoë\"", NULL); break;
    case 3: gbx_duplicate_selection(work, NULL); break;
    case 4: gbx_delete_selection(work, NULL); break;
    case 5:
    case 6:
        if (work->outline.count)
            gbx_reparent_selection(work, any_item(), (gbx_drop)(random_bits() % 3), NULL);
        break;
    case 7: gbx_add_component(work, component, NULL); break;
    case 8: gbx_remove_component(work, component, NULL); break;
    case 9: gbx_set_actor_value(work, GBX_NAMES("position"), vector, gesture, NULL); break;
    case 10: gbx_set_actor_value(work, GBX_NAMES("static"), "false", 0, NULL); break;
    case 11:
        gbx_set_document_value(work, random_bits() % 2 ? work->settings : work->shown,
                               GBX_NAMES("lighting", "ambient"), vector, gesture, NULL);
        break;
    case 12: edit_faces_at_random(mesh); break;
    default: (random_bits() % 3 ? gbx_workspace_undo : gbx_workspace_redo)(work); break;
    }
}

static char *all_text(void)
{
    GString *all = g_string_new(NULL);
    for (guint i = 0; i < work->documents->len; i++)
        g_string_append(all, ((gbx_document *)work->documents->pdata[i])->text->str);
    return g_string_free(all, FALSE);
}

TEST(any_run_of_edits_undoes_to_the_same_bytes)
{
    gbx_document *mesh = new_editable_box();
    gbx_workspace_undo(work);
    gbx_workspace_undo(work);
    gbx_history_forget_undone(&work->history);
    g_autofree char *start = all_text();
    for (int run = 0; run < 12; run++) {
        for (int i = 0; i < 40; i++) {
            edit_at_random(mesh);
            assert_non_null(work->scene);
            assert_string_equal(work->shown->text->str, work->shown->settled);
        }
        const guint steps = work->history.done;
        assert_true(steps > 5);
        g_autofree char *end = all_text();
        for (const char *at = work->shown->text->str; (at = strchr(at, '\n')); at++)
            assert_int_equal(at[-1], '\r');
        assert_true(save());
        for (guint i = 0; i < steps; i++) gbx_history_undo(&work->history);
        for (guint i = 0; i < steps; i++) gbx_history_redo(&work->history);
        g_autofree char *redone = all_text();
        assert_string_equal(redone, end);
        while (work->history.done) gbx_workspace_undo(work);
        assert_true(save());
        g_autofree char *undone = all_text(), *saved = read_file("scenes/main.json");
        assert_string_equal(undone, start);
        assert_string_equal(saved, SCENE_TEXT);
    }
}

#define FRESH(test) cmocka_unit_test_setup(test, open_afresh)

int main(void)
{
    const struct CMUnitTest tests[] = {
        FRESH(a_save_changes_only_what_was_edited),
        FRESH(baked_lighting_and_static_go_together),
        FRESH(a_source_node_is_changed_by_overrides),
        FRESH(references_outlive_copies_and_new_names),
        FRESH(a_copy_renews_ids_and_nothing_that_is_only_spelled_like_one),
        FRESH(a_part_of_a_property_changes_alone),
        FRESH(a_new_actor_is_one_step_and_replaces_nothing),
        FRESH(a_new_parent_leaves_an_actor_where_it_is),
        FRESH(a_pose_survives_its_matrix),
        FRESH(a_prefab_stands_in_for_its_actor),
        FRESH(components_come_with_their_needs_and_hud_items_with_a_canvas),
        FRESH(a_diagnostic_names_its_culprit),
        FRESH(a_change_from_outside_never_replaces_unsaved_edits),
        FRESH(unsaved_edits_outlive_the_program),
        FRESH(a_bake_is_discarded_if_the_scene_changes_meanwhile),
        cmocka_unit_test(shapes_are_closed_and_hold_what_geometry_says),
        FRESH(edited_faces_leave_a_mesh_closed),
        FRESH(any_run_of_edits_undoes_to_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, start_editing, stop_editing);
}
