/* What the step asks of joints. Their system fills this in, so a game without them links none. */
#pragma once

#include "runtime/physics/rigid.h"

typedef struct gbx_joint_hooks {
    void (*notice_changes)(void); /* wakes bodies, and marks the jointed ones */
    bool (*keeps_apart)(const gbx_proxy *a, const gbx_proxy *b);
    void (*prepare)(void);
    void (*solve)(void);
    void (*join_islands)(void);
} gbx_joint_hooks;
