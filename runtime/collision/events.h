/* Hooks that collision calls on every component of an actor. */
#pragma once

#include "runtime/world/components.h"

#define GBX_SEND(actor, hook, ...)                                                              \
    do {                                                                                        \
        gbx_actor_slot *receiver_ = (actor);                                                    \
        if (!receiver_) break;                                                                  \
        GBX_EACH_ON (receiver_, slot_) {                                                        \
            const gbx_any_definition *definition_ = gbx_definition_of(slot_->type);             \
            if (definition_->hook && slot_->flags & GBX_COMPONENT_BEGUN)                        \
                definition_->hook(gbx_component_fields(slot_), receiver_->handle, __VA_ARGS__); \
        }                                                                                       \
    } while (0)
