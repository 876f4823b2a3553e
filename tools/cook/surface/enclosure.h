/* Finds the backs that a model's own faces shut in. */
#pragma once

#include "tools/cook/surface/surface.h"

typedef struct gbx_enclosure gbx_enclosure;

/** `walls` says which faces hide what is behind them from both sides. NULL if nothing can be shut
 *  in for good, as when bones move the faces apart. */
gbx_enclosure *gbx_enclosure_new(const gbx_surface *surface, const bool *walls);
void gbx_enclosure_free(gbx_enclosure *enclosure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_enclosure, gbx_enclosure_free)

/** Whether every ray from the face's front meets a wall before there is room for a camera. */
bool gbx_enclosure_hides(gbx_enclosure *enclosure, const gbx_face *face);
