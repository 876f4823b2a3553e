#include "tools/cook/lines/edges.h"

#include <math.h>

#include "formats/scene.h"
#include "tools/cook/blob.h"
#include "tools/cook/lines/net.h"

enum { WANTS_HULL = 1 << 0, WANTS_LINES = 1 << 1 };

static guint8 wish_of(const gbx_component_schema *type)
{
    return gbx_is_built_in(type, "Wireframe")  ? WANTS_HULL | WANTS_LINES
           : gbx_is_built_in(type, "Occluder") ? WANTS_HULL
                                               : 0;
}

static guint8 wishes_of(const GPtrArray *types)
{
    guint8 wishes = 0;
    for (guint i = 0; i < types->len; i++) wishes |= wish_of(types->pdata[i]);
    return wishes;
}

static void wish_for_models(const gbx_component_schema *type, const guint8 *fields, guint8 wish,
                            guint8 *wishes)
{
    for (guint i = 0; i < type->properties->len; i++) {
        const gbx_schema_property *property =
            &g_array_index(type->properties, gbx_schema_property, i);
        for (guint32 item = 0; item < MAX(property->capacity, 1); item++)
            if (property->kind == GBX_KIND_model)
                wishes[((const gbx_model *)(fields + gbx_item_offset(property, item)))->id] |= wish;
    }
}

/* A script may give any actor a model that one of its properties holds. */
static void gather_wishes(const gbx_bank *bank, const gbx_scene_header *scene, guint8 *wishes)
{
    const gbx_scene_actor *actors = gbx_at(scene, scene->actors_at);
    const gbx_scene_component *components = gbx_at(scene, scene->components_at);
    for (guint i = 0; i < scene->actor_count; components += actors[i++].component_count) {
        guint8 wish = wishes_of(bank->inventory->added_types);
        for (guint j = 0; j < actors[i].component_count; j++)
            wish |= wish_of(bank->types->pdata[components[j].type]);
        for (guint j = 0; j < actors[i].component_count; j++) {
            const gbx_component_schema *type = bank->types->pdata[components[j].type];
            if (!type->built_in || gbx_is_built_in(type, "Mesh"))
                wish_for_models(type, gbx_at(scene, components[j].data_at),
                                type->built_in ? wish : wishes_of(bank->types), wishes);
        }
    }
}

static gbx_net write_net(GByteArray *blob, const gbx_draft_net *draft)
{
    gbx_net net = {.point_count = draft->points->len,
                   .face_count = draft->faces->len,
                   .edge_count = draft->edges->len};
    net.points_at = gbx_blob_add_array(blob, draft->points);
    net.faces_at = gbx_blob_add_array(blob, draft->faces);
    net.edges_at = gbx_blob_add_array(blob, draft->edges);
    return net;
}

static void measure(gbx_mesh_edges *header, const gbx_mesh_header *mesh, const gbx_draft_net *net)
{
    gbx_point low = g_array_index(net->places, gbx_point, 0), high = low;
    for (guint i = 0; i < net->places->len; i++) {
        gbx_point at = g_array_index(net->places, gbx_point, i);
        low = (gbx_point){MIN(low.x, at.x), MIN(low.y, at.y), MIN(low.z, at.z)};
        high = (gbx_point){MAX(high.x, at.x), MAX(high.y, at.y), MAX(high.z, at.z)};
    }
    const double step = ldexp(1, -mesh->grid_bits);
    gbx_point half = gbx_point_times(gbx_point_minus(high, low), 0.5);
    gbx_vec3 middle = gbx_point_to_fixed(gbx_point_times(gbx_point_minus(high, half), step));
    header->half_size = gbx_point_to_fixed(gbx_point_times(half, step));
    header->center = (gbx_vec3){mesh->center[0] + middle.x, mesh->center[1] + middle.y,
                                mesh->center[2] + middle.z};
}

static GBytes *write_edges(const gbx_mesh_header *mesh, const gbx_draft_net *net, bool with_lines)
{
    enum { FEW_FACES = 16 };
    gbx_mesh_edges header = {.is_convex = !mesh->skeleton_at && gbx_net_is_convex(net)};
    GByteArray *blob = g_byte_array_new();
    gbx_blob_add(blob, NULL, sizeof header);
    measure(&header, mesh, net);
    if (with_lines) header.lines = write_net(blob, net);
    bool exact;
    g_auto(gbx_draft_net) hull = gbx_hull_of_net(net, &exact);
    /* A convex mesh is its own hull, where a simpler one would leave some of it out. */
    if (header.is_convex && net->faces->len <= (exact ? FEW_FACES : GBX_MOST_HULL_FACES))
        header.hull = with_lines ? header.lines : write_net(blob, net);
    else if (!mesh->skeleton_at)
        header.hull = write_net(blob, &hull);
    return gbx_blob_finish(blob, &header, sizeof header);
}

/* Returns what drawing its lines takes. */
static gbx_net add_edges(gbx_cooked_entry *entry, bool with_lines, gbx_report *report)
{
    const gbx_mesh_header *mesh = g_bytes_get_data(entry->bytes, NULL);
    if (3 * mesh->triangle_count >= GBX_NO_FACE) {
        gbx_report_add(report, GBX_PROBLEM,
                       "%s: its %u triangles are too many for a Wireframe or an Occluder; set "
                       "\"max_triangles\" to 20000 or fewer",
                       entry->name, mesh->triangle_count);
        return (gbx_net){0};
    }
    g_auto(gbx_draft_net) net = gbx_net_of_mesh(mesh);
    g_autoptr(GBytes) edges = write_edges(mesh, &net, with_lines);
    GByteArray *whole = g_bytes_unref_to_array(entry->bytes);
    guint32 edges_at = gbx_blob_add(whole, g_bytes_get_data(edges, NULL), g_bytes_get_size(edges));
    ((gbx_mesh_header *)whole->data)->edges_at = edges_at;
    entry->bytes = g_byte_array_free_to_bytes(whole);
    return ((const gbx_mesh_edges *)g_bytes_get_data(edges, NULL))->lines;
}

void gbx_bank_add_edges(gbx_bank *bank, gbx_report *report)
{
    const guint8 any_wish = wishes_of(bank->types);
    if (!any_wish) return;
    g_autofree guint8 *wishes = g_new0(guint8, G_MAXUINT16 + 1);
    for (guint i = 0; i < bank->inventory->symbols->len; i++) {
        const gbx_symbol *symbol = bank->inventory->symbols->pdata[i];
        if (symbol->kind == GBX_KIND_model)
            wishes[gbx_bank_model(bank, symbol->path, report)] = any_wish;
    }
    for (guint id = 0; id < bank->entries->len; id++) {
        gbx_entry_kind kind = gbx_bank_at(bank, id)->kind;
        if (kind == GBX_ENTRY_SCENE || kind == GBX_ENTRY_PREFAB)
            gather_wishes(bank, gbx_bank_entry_data(bank, id), wishes);
    }
    guint points = 0, faces = 0;
    for (guint id = 0; id < bank->entries->len; id++) {
        gbx_cooked_entry *entry = bank->entries->pdata[id];
        if (!wishes[id] || entry->kind != GBX_ENTRY_MESH) continue;
        gbx_net lines = add_edges(entry, wishes[id] & WANTS_LINES, report);
        points = MAX(points, lines.point_count);
        faces = MAX(faces, lines.face_count);
    }
    for (guint i = 0; i < bank->scene_costs->len; i++)
        g_array_index(bank->scene_costs, gbx_scene_cost, i).ram_bytes +=
            points * GBX_BYTES_PER_NET_POINT + faces * GBX_BYTES_PER_NET_FACE;
}
