/* The settings of rigid bodies. */
#pragma once

#include "formats/collision.h"
#include "tools/project/reader.h"

/** The project's "physics" object, which may be NULL. */
gbx_physics_settings gbx_read_physics(const gbx_reader *reader, const gbx_json *json);

/** A scene's "gravity": a vector, or how strongly it pulls down. */
void gbx_read_gravity(const gbx_reader *reader, const gbx_json *json,
                      gbx_physics_settings *settings);
