/* Components that log each of their hooks. */
#include <greybox/greybox.h>

#define SAY(Name, hook)                                        \
    static void Name##_##hook(Name *component, gbx_actor self) \
    {                                                          \
        (void)component;                                       \
        gbx_log("%s.%s %s", gbx_name(self), #Name, #hook);     \
    }

#define VOICE(Name)                                                                            \
    GBX_COMPONENT(Name);                                                                       \
    SAY(Name, begin)                                                                           \
    SAY(Name, enable) SAY(Name, tick) SAY(Name, paused_tick) SAY(Name, disable) SAY(Name, end) \
        GBX_DEFINE(Name, .begin = Name##_begin, .enable = Name##_enable, .tick = Name##_tick,  \
                   .paused_tick = Name##_paused_tick, .disable = Name##_disable,               \
                   .end = Name##_end)

#define A_FIELDS(PROP, STATE)
#define B_FIELDS(PROP, STATE)
VOICE(A);
VOICE(B);
