/* A mesh in lines. In a concave one, each face that is seen may cover the edges behind it. */
#include "runtime/core/bank.h"
#include "runtime/render/lines/line.h"
#include "runtime/render/mesh/object_hooks.h"
#include "runtime/render/screen.h"
#include "runtime/world/components.h"

enum { FACES_AWAY, FACES_US, SHOWS_ITS_BACK };
enum { GROUP_SIZE = 16, REMEMBERED_COVERS = 64 };

GBX_DEFINE(gbx_wireframe, .roots = GBX_ON_3D);

/* For the mesh being drawn. */
static gbx_line_point *own_points;
static const gbx_line_point *points;
static uint8_t *facings;
static struct {
    uint32_t count;
    uint16_t *faces;
    int32_t *nearest; /* the least depth that each can cover */
    gbx_screen_box *boxes, *group_boxes;
} seen;
_Static_assert(sizeof *points <= GBX_BYTES_PER_NET_POINT, "the build's RAM check must know");

/* Neighbouring edges are mostly covered by the same faces. */
static struct {
    const gbx_net_face *face;
    gbx_cover cover;
    gbx_cut_plane planes[5];
} remembered[REMEMBERED_COVERS];

typedef struct {
    const gbx_wireframe *settings;
    const gbx_net_point *sources;
    const gbx_net_face *faces;
    const gbx_mesh_header *mesh, *undented;
    bool mirrored;
    int32_t left, top, cell_bits; /* of the cells that its faces' boxes are in */
    gbx_pen pen;
} drawing;
_Static_assert(sizeof(gbx_line) + sizeof(drawing) <= 4 * GBX_SCRATCHPAD_WORDS,
               "both lie in the scratchpad");

static void find_facings(const drawing *job, uint32_t count)
{
    const int second = job->mirrored ? 2 : 1, third = 3 - second;
    for (uint32_t i = 0; i < count; i++) {
        const gbx_net_face *face = &job->faces[i];
        bool faces_us = gbx_runs_clockwise(&points[face->points[0]], &points[face->points[second]],
                                           &points[face->points[third]]);
        facings[i] = faces_us                           ? FACES_US
                     : face->flags & GBX_FACE_TWO_SIDED ? SHOWS_ITS_BACK
                                                        : FACES_AWAY;
    }
}

/* The view's cells are too coarse for a small mesh's faces. */
static void fit_cells(drawing *job, uint32_t count)
{
    int32_t left = gbx_lines.width, top = gbx_lines.height, right = 0, bottom = 0;
    for (const gbx_line_point *point = points; point != points + count; point++) {
        if (point->outside & GBX_LINE_UNPROJECTED) {
            left = top = 0, right = gbx_lines.width, bottom = gbx_lines.height;
            break;
        }
        const int32_t x = gbx_screen_x(point->xy), y = gbx_screen_y(point->xy);
        left = gbx_min(left, x), right = gbx_max(right, x);
        top = gbx_min(top, y), bottom = gbx_max(bottom, y);
    }
    job->left = gbx_max(left, 0);
    job->top = gbx_max(top, 0);
    job->cell_bits = 0;
    while (gbx_max(right - job->left, bottom - job->top) >> job->cell_bits > 127 &&
           job->cell_bits < gbx_lines.cell_bits)
        job->cell_bits++;
}

static __attribute__((noinline)) gbx_screen_box own_box(const drawing *job,
                                                        const gbx_line_point *point)
{
    if (point->outside & GBX_LINE_UNPROJECTED) return 0;
    const uint32_t xy = point->xy;
    return gbx_box_of_cell(
        (uint32_t)(gbx_clamp((gbx_screen_x(xy) - job->left) >> job->cell_bits, 0, 127) |
                   gbx_clamp((gbx_screen_y(xy) - job->top) >> job->cell_bits, 0, 127) << 8));
}

static void list_seen_faces(const drawing *job, uint32_t count)
{
    seen.count = 0;
    for (uint32_t i = 0; i < REMEMBERED_COVERS; i++) remembered[i].face = NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (facings[i] == FACES_AWAY) continue;
        gbx_screen_box box = GBX_EMPTY_BOX, *group = &seen.group_boxes[seen.count / GROUP_SIZE];
        int32_t nearest = INT32_MAX;
        for (int corner = 0; corner < 4; corner++) {
            const gbx_line_point *point = &points[job->faces[i].points[corner]];
            box = gbx_box_union(box, own_box(job, point));
            nearest = gbx_min(nearest, point->at.z);
        }
        *group = seen.count % GROUP_SIZE ? gbx_box_union(*group, box) : box;
        seen.boxes[seen.count] = box;
        seen.nearest[seen.count] = nearest + (nearest >> GBX_FACE_MARGIN_BITS);
        seen.faces[seen.count++] = (uint16_t)i;
    }
}

static __attribute__((noinline)) const gbx_cover *cover_of(const drawing *job, uint32_t number,
                                                           int32_t nearest)
{
    const gbx_net_face *face = &job->faces[number];
    __auto_type memory = &remembered[number % REMEMBERED_COVERS];
    if (memory->face == face) return &memory->cover;
    const int count = face->points[2] == face->points[3] ? 3 : 4;
    const bool reversed = job->mirrored != (facings[number] == SHOWS_ITS_BACK);
    const gbx_vec3 *round[4];
    for (int i = 0; i < count; i++)
        round[i] = &points[face->points[reversed ? count - 1 - i : i]].at;
    for (int i = 0; i < count; i++)
        gbx_side_plane(&memory->planes[i], round[i], round[i + 1 < count ? i + 1 : 0]);
    gbx_face_plane(&memory->planes[count], round[0], round[1], round[2]);
    memory->face = face;
    memory->cover = (gbx_cover){.nearest = nearest,
                                .farthest = INT32_MAX,
                                .planes = memory->planes,
                                .end = memory->planes + count + 1};
    return &memory->cover;
}

/* A face that touches the edge seldom covers any of it, and rounding would often say that it did.
 * Nor does one that lies wholly to one side of it. */
static bool may_cover(const gbx_net_face *face, const gbx_line *line, const gbx_net_edge *edge)
{
    const uint32_t from = edge->from, to = edge->to;
    uint32_t sides = 0;
    for (int i = 0; i < 4; i++) {
        const uint32_t number = face->points[i];
        const gbx_line_point *point = &points[number];
        if (number == from || number == to) return false;
        if (point->outside & GBX_LINE_UNPROJECTED) sides = 3;
        if (sides != 3)
            sides |= gte_screen_area(line->ends[0].xy, line->ends[1].xy, point->xy) > 0 ? 1 : 2;
    }
    return sides == 3;
}

static __attribute__((noinline)) void cut_by_own_faces(const drawing *job, gbx_line *line,
                                                       const gbx_net_edge *edge)
{
    const uint32_t query = gbx_box_query(
                       gbx_box_union(own_box(job, &line->ends[0]), own_box(job, &line->ends[1]))),
                   count = seen.count;
    const gbx_screen_box *boxes = seen.boxes, *group = seen.group_boxes;
    for (uint32_t first = 0; first < count && line->span_count; first += GROUP_SIZE) {
        if (!gbx_box_meets(query, *group++)) continue;
        for (uint32_t i = first,
                      end = (uint32_t)gbx_min((int32_t)count, (int32_t)first + GROUP_SIZE);
             i < end; i++)
            if (gbx_box_meets(query, boxes[i]) && seen.nearest[i] < line->farthest &&
                may_cover(&job->faces[seen.faces[i]], line, edge))
                gbx_line_cut(line, cover_of(job, seen.faces[i], seen.nearest[i]));
    }
}

static __attribute__((noinline)) bool is_dented(const drawing *job, uint32_t point)
{
    const gbx_net_point *source = &job->sources[point];
    const uint32_t xy_at = source->xy_at, z_at = xy_at + source->to_z;
    return *(const uint32_t *)gbx_at(job->mesh, xy_at) !=
               *(const uint32_t *)gbx_at(job->undented, xy_at) ||
           *(const int16_t *)gbx_at(job->mesh, z_at) !=
               *(const int16_t *)gbx_at(job->undented, z_at);
}

/* A dent creases what was flat. Rounding turns faces that are seen edge-on this way and that. */
static bool shows(const drawing *job, const gbx_net_edge *edge)
{
    const uint32_t left = facings[edge->left],
                   right = edge->right == GBX_NO_FACE ? FACES_AWAY : facings[edge->right];
    if (left == FACES_AWAY && right == FACES_AWAY && job->settings->hide != GBX_HIDE_NONE)
        return false;
    if (edge->degrees >= job->settings->crease) return true;
    if (left != right && edge->degrees >= GBX_ONE) return true;
    return job->mesh != job->undented && (is_dented(job, edge->from) || is_dented(job, edge->to));
}

static GBX_HOT("7_lines.1")
    __attribute__((noinline)) void draw_edges(const drawing *job, const gbx_net_edge *edge,
                                              uint32_t count)
{
    gbx_line *line = GBX_LINE_AT_HAND;
    for (const gbx_net_edge *end = edge + count; edge != end; edge++) {
        if (!shows(job, edge) ||
            !gbx_line_begin(line, &job->pen, &points[edge->from], &points[edge->to]))
            continue;
        if (job->pen.cuts_further) cut_by_own_faces(job, line, edge);
        gbx_line_end(line, &job->pen);
    }
}

static const gbx_line_point *place_points(const gbx_object *object, const gbx_net_point *sources,
                                          uint32_t count)
{
    for (const gbx_cover *cover = gbx_covers; cover != gbx_covers_end; cover++)
        if (cover->owner == object->actor && cover->placed) return cover->placed;
    gbx_place_net(own_points, object, object->mesh, sources, count);
    return own_points;
}

/* Returns whether it could. */
static __attribute__((noinline)) bool draw_in_lines(const gbx_object *object,
                                                    const gbx_wireframe *settings)
{
    const gbx_mesh *instance =
        gbx_component_fields(gbx_component_on(object->actor, &gbx_mesh_type));
    const gbx_mesh_header *mesh = gbx_entry(instance->model.id, GBX_ENTRY_MESH);
    const gbx_mesh_edges *edges = gbx_at(mesh, mesh->edges_at);
    const gbx_net *net = &edges->lines;
    /* Only a model that code has taken from an actor with no Wireframe can lack its lines. */
    if (!mesh->edges_at || !net->edge_count || !gbx_fits_line_space(object)) return false;

    drawing *const job = (drawing *)(GBX_LINE_AT_HAND + 1);
    job->settings = settings;
    job->sources = gbx_at(edges, net->points_at);
    job->faces = gbx_at(edges, net->faces_at);
    job->mesh = object->mesh;
    job->undented = mesh;
    job->mirrored = object->mirror;
    points = place_points(object, job->sources, net->point_count);
    gbx_pen_aim(&job->pen, gbx_brightened(object->tint, settings->brightness), points,
                net->point_count, object->actor);
    find_facings(job, net->face_count);
    job->pen.cuts_further = settings->hide == GBX_HIDE_COVERED && !edges->is_convex;
    if (job->pen.cuts_further) {
        fit_cells(job, net->point_count);
        list_seen_faces(job, net->face_count);
    }

    draw_edges(job, gbx_at(edges, net->edges_at), net->edge_count);
    gbx_vector_counters.wireframes++;
    return true;
}

static bool is_filled(gbx_object *object)
{
    if (!gbx_wireframe_type.pool->count) return true;
    gbx_component_slot *slot = gbx_component_on(object->actor, &gbx_wireframe_type);
    const gbx_wireframe *settings = slot ? gbx_component_fields(slot) : NULL;
    return !settings || !settings->enabled || !draw_in_lines(object, settings);
}

void gbx_wireframes_start(gbx_arena *arena)
{
    int32_t most_points = 0, most_faces = 0;
    for (uint32_t id = 0; id < gbx_entry_count(); id++) {
        const gbx_mesh_header *mesh = gbx_entry(id, GBX_ENTRY_MESH);
        if (!mesh || !mesh->edges_at) continue;
        const gbx_mesh_edges *edges = gbx_at(mesh, mesh->edges_at);
        most_points = gbx_max(most_points, (int32_t)edges->lines.point_count);
        most_faces = gbx_max(most_faces, (int32_t)edges->lines.face_count);
    }
    own_points = GBX_ARENA_ARRAY(arena, gbx_line_point, most_points);
    facings = GBX_ARENA_ARRAY(arena, uint8_t, most_faces);
    seen.faces = GBX_ARENA_ARRAY(arena, uint16_t, most_faces);
    seen.nearest = GBX_ARENA_ARRAY(arena, int32_t, most_faces);
    seen.boxes = GBX_ARENA_ARRAY(arena, gbx_screen_box, most_faces);
    seen.group_boxes = GBX_ARENA_ARRAY(arena, gbx_screen_box, most_faces / GROUP_SIZE + 1);
    gbx_hook_objects(GBX_OBJECT_OUTLINE, is_filled);
}
