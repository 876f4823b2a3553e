/* The preview's shaders. Like the console they light vertices, and by the same formula. */
#pragma once

#include <epoxy/gl.h>

#include "tools/base/error.h"

enum { GBX_AT_POSITION, GBX_AT_NORMAL, GBX_AT_UV, GBX_AT_COLOR };

#define GBX_UNIFORMS(UNIFORM)                                                        \
    UNIFORM(view)                                                                    \
    UNIFORM(model)                                                                   \
    UNIFORM(tint)                                                                    \
    UNIFORM(ambient)                                                                 \
    UNIFORM(lamp_count)                                                              \
    UNIFORM(lamps)     /* gbx_lamp */                                                \
    UNIFORM(brightest) /* what a vertex's colour is limited to */                    \
    UNIFORM(cutoff)                                                                  \
    UNIFORM(paint)  /* takes the place of the colour, by its alpha */                \
    UNIFORM(spread) /* how far apart, in clip space, the copies of an outline lie */ \
    UNIFORM(lift)   /* towards the eye, as a share of the distance */

#define GBX_UNIFORM_MEMBER_(name) GLint name;
typedef struct {
    GLuint id;
    GBX_UNIFORMS(GBX_UNIFORM_MEMBER_)
} gbx_shader_program;

bool gbx_shader_program_make(gbx_shader_program *program, GError **error);
