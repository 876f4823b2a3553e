#include "tools/project/blockout_reader.h"

#include <greybox/types.h>

#include "tools/import/blockout.h"

enum { SMALLEST = GBX_ONE / 100, LARGEST = 1000 * GBX_ONE };

char *gbx_read_blockout(const gbx_reader *outer, const gbx_json *json)
{
    const guint problems = outer->report->problem_count;
    g_autofree char *label = gbx_reader_label(outer, json);
    const gbx_reader reader = {outer->report, outer->file, outer->place, label};
    g_auto(GStrv) kinds = g_strsplit(GBX_BLOCKOUT_CHOICES, ",", -1);
    gbx_blockout shape = GBX_DEFAULT_BLOCKOUT;
    gbx_vec3 size = {shape.size[0], shape.size[1], shape.size[2]};
    gbx_read_object(&reader, json, GBX_NAMES("shape", "size", "tile", "steps", "sides"));
    gbx_read_choice(&reader, gbx_json_member(json, "shape"), (const char *const *)kinds,
                    &shape.kind);
    const bool is_flat = shape.kind == GBX_BLOCKOUT_PLANE;
    gbx_read_vector(&reader, gbx_json_member(json, "size"), 0, LARGEST, &size);
    if (size.x < SMALLEST || size.z < SMALLEST || (size.y < SMALLEST && !is_flat))
        gbx_reader_fail(&reader, json, "%s.size must be at least 0.01 each way", label);
    gbx_read_fixed(&reader, gbx_json_member(json, "tile"), SMALLEST, LARGEST, &shape.tile);
    gbx_read_integer(&reader, gbx_json_member(json, "steps"), 1, GBX_MOST_STEPS, &shape.steps);
    gbx_read_integer(&reader, gbx_json_member(json, "sides"), 3, GBX_MOST_SIDES, &shape.sides);
    shape.size[0] = size.x;
    shape.size[1] = size.y;
    shape.size[2] = size.z;
    return reader.report->problem_count == problems ? gbx_blockout_name(&shape) : NULL;
}
