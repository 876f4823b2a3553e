/* Draws the faces that are too near the camera for the face loops; splitter.h says how. These
 * overwrite the scratchpad, and the GTE's translation. */
#pragma once

#include "runtime/render/mesh/listed_faces.h"

/** It first moves a lit object's `job.colors` out of the scratchpad. */
void gbx_start_splitting(gbx_object *object);

/** Of the job's chunk. */
void gbx_split_faces(const gbx_object *object, const gbx_listed_face *faces,
                     const gbx_listed_face *end);

/* The same in steps, for faces with a source of their own. */
void gbx_start_splitting_chunk(const gbx_object *object);
void gbx_start_splitting_batch(const gbx_face_source *source);
void gbx_split_face(const uint32_t *face);
