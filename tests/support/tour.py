"""Takes a camera through many poses in one run."""
import numpy as np

from reference import Camera, rotation_matrix
from support.film import film
from support.harness import BUILD, actor

HOLE = (248, 0, 248)
TICKS_A_POSE = 3

SCRIPT = """
#include <greybox/greybox.h>

#define Tour_FIELDS(PROP, STATE)
GBX_COMPONENT(Tour);

static const gbx_vec3 poses[][2] = {%s};

static void tour_tick(Tour *tour, gbx_actor self)
{
    uint32_t pose = gbx_ticks() / %d %% (sizeof poses / sizeof *poses);
    gbx_set_position(self, poses[pose][0]);
    gbx_set_rotation(self, poses[pose][1]);
}
GBX_DEFINE(Tour, .tick = tour_tick);
"""


def quantized(vector):
    return np.round(np.array(vector, float) * 4096) / 4096


def tour(project, actors, poses, ticks_a_pose=TICKS_A_POSE, **lens):
    """Each pose is a position and a rotation. Returns each one's reference camera and picture.

    Poses are told apart by their pictures, so no two in a row may look the same.
    """
    cameras = [Camera(quantized(position), rotation_matrix(quantized(rotation)), **lens)
               for position, rotation in poses]
    table = ",\n".join("{" + ", ".join("{%d, %d, %d}" % tuple(quantized(part) * 4096)
                                       for part in pose) + "}" for pose in poses)
    project.script("tour", SCRIPT % (table, ticks_a_pose))
    project.scene([actor("Camera", {"Camera": lens, "Tour": {}}), *actors], background=HOLE)
    project.build()
    pictures = film(project.output("exe"), BUILD / "share/greybox/bootrom.bin", len(poses))
    return list(zip(cameras, pictures))


def holes(picture):
    return int((picture == HOLE).all(-1).sum())
