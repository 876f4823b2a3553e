/* What ties a scene's Animators to the models that they play. */
#pragma once

#include "tools/project/scene.h"

/** An asset rule's "clips" and "markers". */
void gbx_read_clip_settings(const gbx_reader *reader, const gbx_json *rule,
                            gbx_asset_settings *settings);

/** Whether any of the model's clips moves the node, or the skin that it shows. */
bool gbx_level_animates(const gbx_level *level, guint32 node);

/** Once a scene's references are resolved: gives the Animators of each `source`'s nodes their
 *  motion, and has them follow the one on the actor that has the `source`. */
void gbx_scene_link_animators(gbx_scene *scene);
