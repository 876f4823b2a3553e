#include <greybox/math.h>
#include <greybox/sequence.h>

#include "runtime/world/timer_rule.h"

enum { STOPPED, STARTING, RUNNING };

void gbx_sequence_start(gbx_sequence *sequence)
{
    *sequence = (gbx_sequence){.phase = STARTING};
}

void gbx_sequence_stop(gbx_sequence *sequence)
{
    sequence->phase = STOPPED;
}

bool gbx_sequence_running(const gbx_sequence *sequence)
{
    return sequence->phase != STOPPED;
}

bool gbx_sequence_tick(gbx_sequence *sequence)
{
    if (sequence->phase == STOPPED) return false;
    /* One that has no last step runs on for ever. */
    if (sequence->phase == RUNNING && sequence->elapsed < INT32_MAX - GBX_ONE)
        sequence->elapsed += gbx_dt();
    sequence->phase = RUNNING;
    sequence->visited = 0;
    return true;
}

static bool visit_step(gbx_sequence *sequence)
{
    return sequence->phase == RUNNING && sequence->visited++ == sequence->current;
}

bool gbx_sequence_once(gbx_sequence *sequence)
{
    if (!visit_step(sequence)) return false;
    sequence->current++;
    return true;
}

bool gbx_sequence_during(gbx_sequence *sequence, gbx_fixed seconds)
{
    if (!visit_step(sequence)) return false;
    seconds = gbx_max(seconds, 0);
    if (gbx_time_is_up(seconds - sequence->elapsed)) {
        /* What is over or short goes to the next step, so that rounding does not add up. */
        sequence->elapsed -= seconds;
        sequence->progress = GBX_ONE;
        sequence->current++;
    } else {
        sequence->progress = gbx_div(gbx_max(sequence->elapsed, 0), seconds);
    }
    return true;
}

void gbx_sequence_wait(gbx_sequence *sequence, gbx_fixed seconds)
{
    gbx_sequence_during(sequence, seconds);
}

void gbx_sequence_until(gbx_sequence *sequence, bool condition)
{
    if (!visit_step(sequence)) return;
    sequence->elapsed = 0;
    if (condition) sequence->current++;
}

void gbx_sequence_loop(gbx_sequence *sequence)
{
    if (visit_step(sequence)) sequence->current = 0;
}

bool gbx_sequence_end(gbx_sequence *sequence)
{
    if (!visit_step(sequence)) return false;
    gbx_sequence_stop(sequence);
    return true;
}
