/* gte.h's registers and commands, for assembly. */
#pragma once

#ifdef __ASSEMBLER__
// clang-format off
#define SCRATCHPAD_HIGH 0x1F80

#define V0_XY $0
#define V0_Z $1
#define V1_XY $2
#define V1_Z $3
#define V2_XY $4
#define V2_Z $5
#define COLOR $6
#define IR0 $8
#define IR1 $9
#define IR2 $10
#define IR3 $11
#define SCREEN_XY0 $12
#define SCREEN_XY1 $13
#define SCREEN_XY2 $14
#define DEPTH1 $17
#define DEPTH2 $18
#define DEPTH3 $19
#define RGB0 $20
#define RGB1 $21
#define RGB2 $22
#define AREA $24
#define MAC1 $25
#define MAC2 $26
#define MAC3 $27

/* Control registers. */
#define TRANSLATION_X $5
#define TRANSLATION_Y $6
#define TRANSLATION_Z $7
#define FAR_RED $21
#define FAR_GREEN $22
#define FAR_BLUE $23

#define PROJECT_ONE cop2 0x180001
#define PROJECT_THREE cop2 0x280030
#define SCREEN_AREA cop2 0x1400006
#define TRANSFORM cop2 0x480012      /* rotation × V0 + translation, to IR1..3 */
#define ROTATE_EXACTLY cop2 0x406012 /* rotation × V0, to MAC1..3 */
#define TURN_BY_LIGHTS cop2 0x4A6012 /* light directions × V0, likewise */
#define TOWARDS_FAR_COLOR cop2 0x780010 /* COLOR, by IR0, to RGB2 */
#define LIGHT_ONE cop2 0x108041B
#define LIGHT_THREE cop2 0x118043F
#define LIGHT_THREE_WHITE cop2 0xD80420 /* with no COLOR */

.macro function name
    .globl \name
    .type \name, @function
\name:
.endm
// clang-format on
#endif
