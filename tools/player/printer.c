#include "tools/player/printer.h"

#include <greybox/types.h>
#include <string.h>

#include "tools/base/json_writer.h"
#include "tools/base/text.h"
#include "tools/project/schema.h"

typedef struct {
    const char *name;
    const gbx_component_schema *type;
    gbx_probe_subject request;
    char *shown; /* its properties as JSON; NULL while it does not exist */
    bool existed;
} subject;

struct gbx_printer {
    subject subjects[GBX_PROBE_SUBJECTS];
    guint count;
};

/* As in a scene, a project's component hides a built-in one of the same name. */
static bool find_type(subject *job, const char *name, const GPtrArray *types, GError **error)
{
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();
    for (guint i = 0; i < types->len; i++) {
        const gbx_component_schema *type = types->pdata[i];
        g_strv_builder_add(list, type->name);
        if (!gbx_same_name(type->name, name) || (job->type && type->built_in)) continue;
        job->type = type;
        job->request.type = i;
    }
    g_auto(GStrv) names = g_strv_builder_end(list);
    g_autofree char *advice = gbx_advice(name, (const char *const *)names);
    return job->type || gbx_set_error(error, "--print %s: the game has no component \"%s\"; %s",
                                      job->name, name, advice);
}

static bool add_subject(gbx_printer *printer, const char *name, const GPtrArray *types,
                        GError **error)
{
    if (printer->count == GBX_PROBE_SUBJECTS)
        return gbx_set_error(error, "--print can be given %d times at most", GBX_PROBE_SUBJECTS);
    subject *job = &printer->subjects[printer->count++];
    const char *dot = strrchr(name, '.');
    job->name = name;
    if (!dot || (gsize)(dot - name) >= sizeof job->request.actor)
        return gbx_set_error(error,
                             "--print %s: give an actor's name of under %zu bytes, a dot "
                             "and a component",
                             name, sizeof job->request.actor);
    memcpy(job->request.actor, name, (gsize)(dot - name));
    return find_type(job, dot + 1, types, error);
}

gbx_printer *gbx_printer_new(const char *const *subjects, const GPtrArray *types, GError **error)
{
    g_autofree gbx_printer *printer = g_new0(gbx_printer, 1);
    for (; subjects && *subjects; subjects++)
        if (!add_subject(printer, *subjects, types, error)) return NULL;
    return g_steal_pointer(&printer);
}

void gbx_printer_free(gbx_printer *printer)
{
    for (guint i = 0; i < printer->count; i++) g_free(printer->subjects[i].shown);
    g_free(printer);
}

static void put_choice(GString *json, const char *key, const gbx_schema_property *property,
                       guint index)
{
    g_auto(GStrv) choices = gbx_property_choices(property);
    if (index < g_strv_length(choices))
        gbx_json_put_string(json, key, choices[index]);
    else
        gbx_json_put_integer(json, key, index);
}

/* As a scene would have it, but a reference is the number of its actor's slot or its asset. */
static void put_value(GString *json, const char *key, const gbx_schema_property *property,
                      const gbx_property_value *value)
{
    const double one = GBX_ONE;
    const gbx_vec3 vector = value->as_vec3;
    const gbx_color color = value->as_color;
    const gbx_region region = value->as_region;
    g_autofree char *text = g_strndup((const char *)value, property->size);
    switch (property->kind) {
    case GBX_KIND_fixed: gbx_json_put_number(json, key, value->as_fixed / one, 4); break;
    case GBX_KIND_int: gbx_json_put_integer(json, key, value->as_int); break;
    case GBX_KIND_bool: gbx_json_put_boolean(json, key, value->as_enum != 0); break;
    case GBX_KIND_enum: put_choice(json, key, property, value->as_enum); break;
    case GBX_KIND_string: gbx_json_put_string(json, key, text); break;
    case GBX_KIND_vec3:
        gbx_json_put_vector(json, key, (double[]){vector.x / one, vector.y / one, vector.z / one},
                            4);
        break;
    case GBX_KIND_vec2:
        gbx_json_put_numbers(json, key, (double[]){value->as_vec2.x / one, value->as_vec2.y / one},
                             2, 4);
        break;
    case GBX_KIND_region:
        gbx_json_put_numbers(json, key, (double[]){region.x, region.y, region.width, region.height},
                             4, 0);
        break;
    case GBX_KIND_color:
        gbx_json_put_vector(json, key, (double[]){color.r, color.g, color.b}, 0);
        break;
    case GBX_KIND_actor:
        gbx_json_put_integer(json, key, value->as_actor.generation ? value->as_actor.index : -1);
        break;
    default: gbx_json_put_integer(json, key, value->as_model.id);
    }
}

static void put_property(GString *json, const gbx_schema_property *property,
                         const gbx_snapshot *snapshot, gbx_address fields)
{
    bool is_array = property->capacity != 0;
    guint32 count = 1;
    if (is_array) {
        gbx_snapshot_read(snapshot, fields + property->offset, &count, sizeof count);
        count = MIN(count, property->capacity);
        gbx_json_open_array(json, property->name);
    }
    for (guint32 item = 0; item < count; item++) {
        g_autofree gbx_property_value *value = g_malloc0(sizeof *value + property->size);
        gbx_snapshot_read(snapshot, fields + gbx_item_offset(property, item), value,
                          property->size);
        put_value(json, is_array ? NULL : property->name, property, value);
    }
    if (is_array) gbx_json_close_array(json);
}

static char *describe(const gbx_component_schema *type, const gbx_snapshot *snapshot,
                      gbx_address fields)
{
    GString *json = g_string_new(NULL);
    gbx_json_open_object(json, NULL);
    for (guint i = 0; i < type->properties->len; i++)
        put_property(json, &g_array_index(type->properties, gbx_schema_property, i), snapshot,
                     fields);
    gbx_json_close_object(json);
    return g_string_free(json, FALSE);
}

void gbx_printer_exchange(gbx_printer *printer, const gbx_snapshot *snapshot, gbx_probe *probe,
                          void (*tell)(const char *line))
{
    probe->subject_count = printer->count;
    for (guint i = 0; i < printer->count; i++) {
        subject *job = &printer->subjects[i];
        gbx_probe_subject *live = &probe->subjects[i];
        if (!*live->actor) *live = job->request;
        if (!live->ticks) continue;
        g_autofree char *now = live->exists ? describe(job->type, snapshot, live->fields) : NULL;
        if (g_strcmp0(now, job->shown) == 0) continue;
        g_autofree char *line =
            g_strdup_printf("tick %u: %s %s", live->ticks - 1, job->name, now ? now : "is gone");
        if (tell) tell(line);
        g_free(job->shown);
        job->shown = g_steal_pointer(&now);
        job->existed = true;
    }
}

void gbx_printer_report_missing(const gbx_printer *printer, gbx_report *report)
{
    for (const subject *job = printer->subjects; job != printer->subjects + printer->count; job++)
        if (!job->existed)
            gbx_report_add(report, GBX_WARNING,
                           "--print %s: no actor named \"%s\" ever had a %s; --json lists the "
                           "actors' names",
                           job->name, job->request.actor, job->type->name);
}

void gbx_printer_put_json(const gbx_printer *printer, GString *json)
{
    gbx_json_open_object(json, "printed");
    for (const subject *job = printer->subjects; job != printer->subjects + printer->count; job++) {
        if (!job->shown) continue;
        gbx_json_open_object(json, job->name);
        g_string_append(json, job->shown + strlen("{"));
    }
    gbx_json_close_object(json);
}
