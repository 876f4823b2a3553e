#include "tools/cook/animation/skeleton.h"

#include "formats/mesh.h"
#include "formats/skeleton.h"
#include "tools/base/containers.h"
#include "tools/base/fixed.h"
#include "tools/cook/blob.h"

typedef enum { ROTATION, POSITION, SCALE, PART_COUNT } part;

typedef struct {
    gint16 parts[4];
} packed_key;
G_STATIC_ASSERT(sizeof(packed_key) == sizeof(gbx_key));

typedef struct {
    const gbx_skeleton_draft *draft;
    gbx_report *report;
    GByteArray *blob;
    GArray *constants;
    GHashTable *constant_numbers;
    bool is_scaled, overflowed;
} writer;

gbx_skeleton_draft gbx_skeleton_draft_make(const gbx_source_model *model,
                                           const gbx_clip_choice *choice)
{
    gbx_skeleton_draft draft = {model, choice, g_array_new(FALSE, FALSE, sizeof(gbx_moment)),
                                g_array_new(FALSE, FALSE, sizeof(gbx_draft_bone)), .size = 1};
    g_array_append_vals(draft.moments, &GBX_AT_REST, 1);
    for (guint i = 0; i < choice->clips->len; i++)
        for (gbx_moment at = {gbx_chosen_clip(model, choice, i), 0};
             at.sample <= at.clip->intervals; at.sample++)
            g_array_append_val(draft.moments, at);
    return draft;
}

void gbx_skeleton_draft_clear(gbx_skeleton_draft *draft)
{
    g_array_unref(draft->moments);
    g_array_unref(draft->bones);
    g_free(draft->keys);
}

static double stored_position(const gbx_skeleton_draft *draft, guint moment, guint bone, int axis)
{
    return gbx_draft_key(draft, moment, bone)->position[axis] -
           (gbx_draft_bone_at(draft, bone)->parent < 0 ? gbx_from_fixed(draft->center[axis]) : 0);
}

bool gbx_choose_skeleton_grid(gbx_skeleton_draft *draft, double reach, GError **error)
{
    for (guint moment = 0; moment < draft->moments->len; moment++)
        for (guint i = 0; i < 3 * draft->bones->len; i++)
            reach = MAX(reach, fabs(stored_position(draft, moment, i / 3, (int)(i % 3))));
    if (!(reach < INT16_MAX))
        return gbx_set_error(error, "its clips reach %.0f m; scale it down, or export it in metres",
                             reach);
    draft->grid_bits = GBX_MESH_MAX_GRID_BITS;
    while (ldexp(reach, draft->grid_bits) >= INT16_MAX) draft->grid_bits--;
    return true;
}

void gbx_choose_level_default(gbx_skeleton_draft *draft, guint bones)
{
    g_autofree bool *by_default = gbx_clips_that_play_together(draft->model);
    for (guint i = draft->choice->clips->len; i-- > 0;)
        for (guint bone = 0; bone < bones; bone++)
            if (by_default[g_array_index(draft->choice->clips, guint, i)] &&
                gbx_clip_track(draft->model, gbx_chosen_clip(draft->model, draft->choice, i),
                               gbx_draft_bone_at(draft, bone)->node))
                draft->first_clip = i;
}

static packed_key pack(const gbx_skeleton_draft *draft, guint moment, guint bone, part which)
{
    const gbx_model_key *key = gbx_draft_key(draft, moment, bone);
    packed_key packed = {0};
    for (int i = 0; i < (which == ROTATION ? 4 : 3); i++) {
        double value = which == ROTATION ? ldexp(key->rotation[i], GBX_ROTATION_BITS)
                       : which == SCALE
                           ? key->scale[i] * (double)GBX_ONE
                           : ldexp(stored_position(draft, moment, bone, i), draft->grid_bits);
        packed.parts[i] = (gint16)lround(CLAMP(value, -INT16_MAX, INT16_MAX));
    }
    return packed;
}

/* Neighbours must blend the short way round. */
static packed_key nearest_twin(packed_key key, packed_key neighbour)
{
    gint64 dot = 0;
    for (int i = 0; i < 4; i++) dot += (gint64)key.parts[i] * neighbour.parts[i];
    for (int i = 0; i < 4 && dot < 0; i++) key.parts[i] = (gint16)-key.parts[i];
    return key;
}

static bool are_alike(packed_key a, packed_key b)
{
    for (int i = 0; i < 4; i++)
        if (ABS(a.parts[i] - b.parts[i]) > 1) return false;
    return true;
}

static guint16 constant_number(writer *job, packed_key key)
{
    g_autoptr(GBytes) bytes = g_bytes_new(&key, sizeof key);
    gpointer number = GUINT_TO_POINTER(job->constants->len);
    if (!g_hash_table_lookup_extended(job->constant_numbers, bytes, NULL, &number)) {
        number = GUINT_TO_POINTER(job->constants->len);
        g_hash_table_insert(job->constant_numbers, g_bytes_ref(bytes), number);
        g_array_append_val(job->constants, key);
    }
    job->overflowed |= GPOINTER_TO_UINT(number) >= GBX_KEY_UNSCALED;
    return (guint16)GPOINTER_TO_UINT(number);
}

/* Returns the key's number. One that varies is added to `columns`, with a key for every row. */
static guint16 add_part(writer *job, guint first_moment, guint rows, guint bone, part which,
                        GArray *columns)
{
    const packed_key unit = {{GBX_ONE, GBX_ONE, GBX_ONE, 0}},
                     first = pack(job->draft, first_moment, bone, which);
    packed_key key = nearest_twin(first, which == ROTATION ? (packed_key){{0, 0, 0, 1}} : first);
    guint column = columns->len / rows;
    bool varies = false;
    for (guint row = 0; row < rows; row++) {
        packed_key next = pack(job->draft, first_moment + row, bone, which);
        key = which == ROTATION ? nearest_twin(next, key) : next;
        g_array_append_val(columns, key);
        varies |= !are_alike(key, g_array_index(columns, packed_key, column * rows));
    }
    if (!varies) g_array_set_size(columns, column * rows);
    if (which == SCALE && !varies && are_alike(key, unit)) return GBX_KEY_UNSCALED;
    job->is_scaled |= which == SCALE && bone < job->draft->moving_count;
    job->overflowed |= column >= GBX_KEY_VARIES;
    return varies ? (guint16)(GBX_KEY_VARIES | column) : constant_number(job, key);
}

static int earliest_first(gconstpointer a, gconstpointer b)
{
    return ((const gbx_clip_marker *)a)->seconds - ((const gbx_clip_marker *)b)->seconds;
}

static void add_marker(writer *job, GArray *markers, const gbx_clip *clip, const char *name,
                       const gbx_json *time)
{
    const double rounding = 0.02, length = gbx_from_fixed(clip->seconds);
    if (time->number > length + rounding) {
        gbx_report_add(job->report, GBX_WARNING,
                       "the marker \"%s\" at %g s is skipped, because clip \"%s\" lasts only %.3f "
                       "s; move it in " GBX_PROJECT_FILE " (line %d)",
                       name, time->number, (const char *)job->blob->data + clip->name_at, length,
                       time->line);
        return;
    }
    gbx_clip_marker marker = {gbx_blob_add_string(job->blob, name),
                              gbx_to_fixed(MIN(time->number, length))};
    g_array_append_val(markers, marker);
}

static void add_markers(writer *job, gbx_clip *clip, const char *clip_name)
{
    g_autoptr(GArray) markers = g_array_new(FALSE, FALSE, sizeof(gbx_clip_marker));
    const gbx_json *by_clip = job->draft->choice->markers;
    for (guint i = 0; i < gbx_json_length(by_clip); i++) {
        const gbx_json *own = gbx_json_at(by_clip, i);
        for (guint j = 0; j < gbx_json_length(own) && g_pattern_match_simple(own->key, clip_name);
             j++) {
            const gbx_json *times = gbx_json_at(own, j);
            if (times->type == GBX_JSON_NUMBER) add_marker(job, markers, clip, times->key, times);
            for (guint k = 0; k < gbx_json_length(times); k++)
                add_marker(job, markers, clip, times->key, gbx_json_at(times, k));
        }
    }
    g_array_sort(markers, earliest_first);
    clip->marker_count = markers->len;
    clip->markers_at = gbx_blob_add_array(job->blob, markers);
}

static gbx_clip write_clip(writer *job, guint first_moment, const char *name)
{
    const gbx_skeleton_draft *draft = job->draft;
    const gbx_model_clip *source = gbx_draft_moment(draft, first_moment).clip;
    const guint rows = source ? source->intervals + 1 : 1;
    gbx_clip clip = {
        .name_at = gbx_blob_add_string(job->blob, name),
        .seconds = gbx_to_fixed(MAX(source ? source->seconds : 0, 1.0 / GBX_SAMPLES_A_SECOND)),
        .last_row = (uint16_t)(rows - 1)};
    clip.rate = (uint32_t)ceil(ldexp(clip.last_row, GBX_CLIP_RATE_BITS) / clip.seconds);

    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(packed_key));
    clip.tracks_at = job->blob->len;
    for (guint bone = 0; bone < draft->bones->len; bone++) {
        const gbx_model_track *given =
            gbx_clip_track(draft->model, source, gbx_draft_bone_at(draft, bone)->node);
        guint16 numbers[PART_COUNT];
        for (part which = 0; which < PART_COUNT; which++)
            numbers[which] = add_part(job, first_moment, rows, bone, which, columns);
        gbx_bone_track track = {numbers[ROTATION], numbers[POSITION], numbers[SCALE],
                                given && given->stepped ? 0 : UINT16_MAX};
        gbx_blob_add(job->blob, &track, sizeof track);
    }
    clip.row_keys = (uint16_t)(columns->len / rows);
    clip.rows_at = job->blob->len;
    for (guint i = 0; i < columns->len; i++)
        gbx_blob_add(
            job->blob,
            &g_array_index(columns, packed_key, i % clip.row_keys * rows + i / clip.row_keys),
            sizeof(packed_key));
    if (source) add_markers(job, &clip, name);
    return clip;
}

static guint32 write_bones(const writer *job)
{
    const gbx_skeleton_draft *draft = job->draft;
    g_autoptr(GArray) bones = g_array_new(FALSE, FALSE, sizeof(gbx_bone));
    for (guint i = 0; i < draft->bones->len; i++) {
        const gbx_draft_bone *source = gbx_draft_bone_at(draft, i);
        guint32 name = g_array_index(draft->model->nodes, gbx_model_node, source->node).name;
        gbx_bone bone = {gbx_blob_add_string(job->blob, gbx_model_string(draft->model, name)),
                         source->parent < 0 ? GBX_NO_BONE : (uint32_t)source->parent};
        g_array_append_val(bones, bone);
    }
    return gbx_blob_add_array(job->blob, bones);
}

GBytes *gbx_write_skeleton(const gbx_skeleton_draft *draft, gbx_report *report, GError **error)
{
    g_autoptr(GArray) constants = g_array_new(FALSE, FALSE, sizeof(packed_key));
    g_autoptr(GArray) clips = g_array_new(FALSE, FALSE, sizeof(gbx_clip));
    g_autoptr(GHashTable) numbers = gbx_bytes_table_new();
    writer job = {draft, report, g_byte_array_new(), constants, numbers};
    gbx_skeleton header = {.center = {draft->center[0], draft->center[1], draft->center[2]},
                           .grid_bits = draft->grid_bits,
                           .size = gbx_to_fixed(draft->size),
                           .bone_count = (uint16_t)draft->bones->len,
                           .moving_count = (uint16_t)draft->moving_count,
                           .clip_count = (uint16_t)draft->choice->clips->len,
                           .holds_lit_pose = true,
                           .first_clip = draft->first_clip,
                           .held = {.clip = GBX_NO_CLIP}};
    gbx_blob_add(job.blob, NULL, sizeof header);
    header.bones_at = write_bones(&job);
    gbx_clip clip = write_clip(&job, 0, "");
    header.rest_at = gbx_blob_add(job.blob, &clip, sizeof clip);
    for (guint i = 0, moment = 1; i < header.clip_count; i++, moment += clip.last_row + 1U) {
        g_autofree char *name =
            gbx_clip_name(draft->model, g_array_index(draft->choice->clips, guint, i));
        clip = write_clip(&job, moment, name);
        g_array_append_val(clips, clip);
    }
    header.clips_at = gbx_blob_add_array(job.blob, clips);
    header.constants_at = gbx_blob_add_array(job.blob, constants);
    header.is_scaled = job.is_scaled;
    g_autoptr(GBytes) bytes = gbx_blob_finish(job.blob, &header, sizeof header);
    if (!job.overflowed && draft->bones->len < GBX_NO_BONE) return g_steal_pointer(&bytes);
    gbx_set_error(error, "its %u bones and %u clips have too many keys; use fewer of either",
                  draft->bones->len, header.clip_count);
    return NULL;
}
