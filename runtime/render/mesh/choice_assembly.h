/* Small choices in assembly. `filler` is an instruction for the delay slot, which always runs. */
#pragma once

#ifdef __ASSEMBLER__
// clang-format off
.macro absolute value, filler:vararg
    bgez  \value, 9f
    \filler
    negu  \value
9:
.endm

.macro move_if_less target, source, lesser, greater, filler:vararg
    slt   $at, \lesser, \greater
    beqz  $at, 9f
    \filler
    move  \target, \source
9:
.endm

.macro keep_least least, other, filler:vararg
    move_if_less \least, \other, \other, \least, \filler
.endm

.macro keep_most most, other, filler:vararg
    move_if_less \most, \other, \most, \other, \filler
.endm
// clang-format on
#endif
