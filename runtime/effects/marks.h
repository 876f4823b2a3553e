/* The marks on actors' surfaces. */
#pragma once

#include "runtime/effects/damage.h"

/** In its actor's own space. */
typedef struct {
    gbx_actor actor;
    gbx_vec3 center;
    gbx_vec3 across, up; /* a radius each; counter-clockwise from the front */
    uint32_t color;
    gbx_mark_shape shape;
} gbx_surface_mark;

/** Oldest first. */
extern gbx_surface_mark *gbx_marks, *gbx_marks_end;

/** marks_drawing.c */
void gbx_draw_marks(void);
