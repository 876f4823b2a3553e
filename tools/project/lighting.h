/* What a scene says about light. */
#pragma once

#include "tools/project/reader.h"

/** A scene's `lighting`. */
typedef struct {
    gbx_color ambient;
    bool point_lights;
    bool ambient_occlusion;
    double occlusion_distance, occlusion_strength;
    gint32 adaptive_triangles; /* that the bake may add where the light changes */
    double probe_spacing;      /* zero unless it is given */
} gbx_scene_lighting;

#define GBX_DEFAULT_LIGHTING                          \
    ((gbx_scene_lighting){.ambient = {32, 32, 40},    \
                          .point_lights = true,       \
                          .occlusion_distance = 1.25, \
                          .occlusion_strength = 1})

void gbx_read_lighting(const gbx_reader *reader, const gbx_json *json,
                       gbx_scene_lighting *lighting);

struct gbx_scene;

/** Reports too many lights, and baked meshes that something would move. */
void gbx_check_lighting(const struct gbx_scene *scene, gbx_report *report);
