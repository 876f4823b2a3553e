/* The desktop's half of test_twins.py. */
#include <stdio.h>

#include "tests/unit/twins.h"

int main(void)
{
    twin_hashes hashes = twin_calculate();
    printf("%08x %08x %08x\n", hashes.basis, hashes.wide, hashes.maths);
    return 0;
}
