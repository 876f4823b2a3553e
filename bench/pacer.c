/* Logs what a stretch of frames took, once the first have built their packets. */
#include <greybox/greybox.h>

#define Pacer_FIELDS(PROP, STATE) \
    STATE(int32_t frames)         \
    STATE(int32_t since)          \
    STATE(int32_t cpu)            \
    STATE(int32_t gpu)
GBX_COMPONENT(Pacer);

enum { FIRST = 8, COUNTED = 30 };

static void pacer_draw(Pacer *pacer, gbx_actor self)
{
    (void)self;
    if (++pacer->frames <= FIRST) {
        pacer->since = (int32_t)gbx_ticks();
        return;
    }
    const gbx_frame_times last = gbx_last_frame();
    pacer->cpu += (int32_t)last.cpu_cycles / COUNTED;
    pacer->gpu += (int32_t)last.gpu_cycles / COUNTED;
    if (pacer->frames == FIRST + COUNTED)
        gbx_log("paced %d %d %d %d %d.", COUNTED, (int)gbx_ticks() - (int)pacer->since,
                (int)gbx_mesh_last_frame().triangles_drawn, (int)pacer->cpu, (int)pacer->gpu);
}

GBX_DEFINE(Pacer, .draw = pacer_draw);
