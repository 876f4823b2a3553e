/* Shapes to block a level out with. Each stands on y = 0, centred, and ramps and stairs rise
 * towards +Z. */
#pragma once

#include "tools/import/polymesh.h"

typedef enum {
    GBX_BLOCKOUT_BOX,
    GBX_BLOCKOUT_PLANE,
    GBX_BLOCKOUT_RAMP,
    GBX_BLOCKOUT_STAIRS,
    GBX_BLOCKOUT_CYLINDER,
    GBX_BLOCKOUT_SPHERE,
} gbx_blockout_kind;

#define GBX_BLOCKOUT_CHOICES "box,plane,ramp,stairs,cylinder,sphere"

enum { GBX_MOST_STEPS = 64, GBX_MOST_SIDES = 64 };

typedef struct {
    gint32 kind;
    gint32 size[3], tile; /* Q12 metres */
    gint32 steps, sides;
} gbx_blockout;

#define GBX_DEFAULT_BLOCKOUT \
    ((gbx_blockout){GBX_BLOCKOUT_BOX, {GBX_ONE, GBX_ONE, GBX_ONE}, GBX_ONE, 4, 12})

gbx_polymesh *gbx_blockout_mesh(const gbx_blockout *shape);

/** A builtin: name that says all about it, so that like shapes are one asset. */
char *gbx_blockout_name(const gbx_blockout *shape);

/** False if it is no such name. */
bool gbx_blockout_from_name(const char *name, gbx_blockout *shape);

/** What messages call a model: its path, or for a shape, words such as "ramp of 2 x 1 x 3 m". */
char *gbx_model_label(const char *asset);
