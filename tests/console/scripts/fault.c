/* Goes wrong in its third tick. The test finds each line by the name in its comment. */
#include <greybox/greybox.h>

#define Fault_FIELDS(PROP, STATE)                                                        \
    PROP(enum, kind, 0,                                                                  \
         .choices = "plain,message,read,write,divide,null_call,engine,recursion,plunge," \
                    "loop")
GBX_COMPONENT(Fault);

enum { PLAIN, MESSAGE, READ, WRITE, DIVIDE, NULL_CALL, ENGINE, RECURSION, PLUNGE, LOOP };

static volatile int32_t zero, sink;
static volatile uintptr_t odd_address = 0x80100001;
static void (*volatile no_function)(void);

// NOLINTBEGIN(misc-no-recursion)
static int32_t recurse(int32_t depth)
{
    volatile int32_t kept = depth;
    return zero ? 0 : recurse(depth + 1) + kept;
}

/* Runs through all of RAM before an interrupt can notice, so no global can be its condition. */
static int32_t plunge(int32_t depth)
{
    volatile int32_t kept[256];
    kept[0] = depth;
    return kept[0] < 0 ? 0 : plunge(depth + 1) + kept[0];
}
// NOLINTEND(misc-no-recursion)

static void fault_tick(Fault *fault, gbx_actor self)
{
    if (gbx_ticks() < 2) return;
    gbx_log("about to fail");
    switch (fault->kind) {
    case PLAIN: GBX_ASSERT(zero == 1); break;                                 /* plain */
    case MESSAGE: GBX_ASSERT(zero, "%s has %d%%", gbx_name(self), -5); break; /* message */
    case READ: sink = *(volatile int32_t *)odd_address; break;                /* read */
    case WRITE: *(volatile int32_t *)odd_address = 1; break;                  /* write */
    case DIVIDE: sink = sink / zero; break;                                   /* divide */
    case NULL_CALL: no_function(); break;                                     /* null_call */
    case ENGINE: gbx_component_first((const void *)odd_address); break;       /* engine */
    case RECURSION: sink = recurse(0); break;
    case PLUNGE: sink = plunge(0); break;
    default:
        while (!zero) continue; /* loop */
    }
    gbx_log("survived");
}

GBX_DEFINE(Fault, .tick = fault_tick);
