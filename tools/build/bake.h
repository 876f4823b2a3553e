/* Bakes a project's light, and saves it beside each scene. */
#pragma once

#include "tools/cook/light/scene_bake.h"

typedef struct {
    char *scene, *file; /* relative to the project */
    gbx_bake_counts counts;
} gbx_baked_scene;

/** Returns a gbx_baked_scene for each scene that has light to bake; with `anew`, also what is up to
 *  date is baked again. NULL after reporting why not, or, with no problem reported, if it was
 *  cancelled. Nothing is saved until every scene is done. */
GArray *gbx_bake_project(const char *folder, bool anew, gbx_progress progress, gbx_report *report);
