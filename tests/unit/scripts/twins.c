#include <greybox/greybox.h>

#include "tests/unit/twins.h"

#define Twins_FIELDS(PROP, STATE) STATE(twin_hashes hashes)
GBX_COMPONENT(Twins);

static void twins_begin(Twins *twins, gbx_actor self)
{
    (void)self;
    twins->hashes = twin_calculate();
    gbx_log("%08x %08x %08x", (unsigned)twins->hashes.basis, (unsigned)twins->hashes.wide,
            (unsigned)twins->hashes.maths);
}

GBX_DEFINE(Twins, .begin = twins_begin);
