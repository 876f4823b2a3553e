#include "bootrom/rom.h"
#include "runtime/psx/registers.h"

void rom_set_up_memory(void)
{
    /* The memory controller's registers, with the values that psx-spx gives for a console. */
    static const struct {
        uint32_t offset, value;
    } settings[] = {
        {0x000, 0x1F000000}, /* where expansion 1 starts */
        {0x004, 0x1F802000}, /* where expansion 2 starts */
        {0x008, 0x0013243F}, /* timing and width of expansion 1 */
        {0x00C, 0x00003022}, /* expansion 3 */
        {0x010, 0x0013243F}, /* this ROM */
        {0x014, 0x200931E1}, /* the SPU */
        {0x018, 0x00020843}, /* the CD drive */
        {0x01C, 0x00070777}, /* expansion 2 */
        {0x020, 0x00031125}, /* the delays that those share */
        {0x060, 0x00000B88}, /* the size of RAM */
    };
    for (unsigned i = 0; i < sizeof settings / sizeof *settings; i++)
        IO32(settings[i].offset) = settings[i].value;
}

/* A test's ROM replaces this, to leave the machine in a mess. */
__attribute__((weak)) void rom_before_boot(void)
{
}
