/* Components that log each of their hooks. */
#include <greybox/greybox.h>

#define SAY(Name, hook)                                        \
    static void Name##_##hook(Name *component, gbx_actor self) \
    {                                                          \
        (void)component;                                       \
        gbx_log("%s.%s %s", gbx_name(self), #Name, #hook);     \
    }
#define MEMBER(Name, hook) .hook = Name##_##hook,
#define HOOKS(EACH, Name) \
    EACH(Name, begin)     \
    EACH(Name, enable) EACH(Name, tick) EACH(Name, paused_tick) EACH(Name, disable) EACH(Name, end)

#define A_FIELDS(PROP, STATE)
GBX_COMPONENT(A);
HOOKS(SAY, A)
GBX_DEFINE(A, HOOKS(MEMBER, A));

#define B_FIELDS(PROP, STATE)
GBX_COMPONENT(B);
HOOKS(SAY, B)
GBX_DEFINE(B, HOOKS(MEMBER, B));
