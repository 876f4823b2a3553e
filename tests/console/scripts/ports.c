/* Talks to the pads, the first card and the SPU directly, to see what the player connects. */
#include <greybox/greybox.h>

#include "runtime/psx/registers.h"
#include "runtime/psx/system.h"

#define Ports_FIELDS(PROP, STATE) \
    PROP(bool, analog, false)     \
    PROP(bool, card, false)       \
    STATE(uint8_t held[2][6])
GBX_COMPONENT(Ports);

#define PORT_DATA IO8(0x040)
#define PORT_STATUS IO32(0x044)
#define PORT_MODE IO16(0x048)
#define PORT_CONTROL IO16(0x04A)
#define PORT_BAUD IO16(0x04E)
#define VOICE(offset) IO16(0xC00 + (offset))
#define SPU_KEY_ON IO16(0xD88)

enum { PORT_RECEIVED = 1 << 1, PORT_SELECT = 3, PORT_RESET = 1 << 6, PORT_SECOND = 1 << 13 };

static void wait_cycles(uint32_t cycles)
{
    for (uint32_t start = gbx_cycles(); gbx_cycles() - start < cycles;) continue;
}

/* Replaces each byte with the device's answer. */
static void exchange(int port, uint8_t *bytes, size_t count)
{
    PORT_CONTROL = (uint16_t)(PORT_SELECT | (port ? PORT_SECOND : 0));
    for (size_t i = 0; i < count; i++) {
        wait_cycles(1000);
        PORT_DATA = bytes[i];
        wait_for_bits(&PORT_STATUS, PORT_RECEIVED, PORT_RECEIVED);
        bytes[i] = PORT_DATA;
    }
    PORT_CONTROL = 0;
    wait_cycles(1000);
}

/* A square wave of 28 samples, which is 1,575 Hz, on the left only. */
static void start_tone(void)
{
    static const uint16_t block[8] = {0x0701, 0x7777, 0x7777, 0x7777,
                                      0x9977, 0x9999, 0x9999, 0x9999};
    enum { ADDRESS = 0x200, SPU_ON = 0xC000, MANUAL_WRITE = 0x10 };
    SPU_CONTROL = SPU_ON;
    SPU_TRANSFER_CONTROL = 4;
    SPU_TRANSFER_ADDRESS = ADDRESS;
    for (int i = 0; i < 8; i++) SPU_TRANSFER_FIFO = block[i];
    SPU_CONTROL = SPU_ON | MANUAL_WRITE;
    wait_cycles(5000);
    SPU_MAIN_VOLUME_LEFT = SPU_MAIN_VOLUME_RIGHT = 0x3FFF;
    const uint16_t voice[] = {0x3FFF, 0, 0x1000, ADDRESS, 0x000F, 0};
    for (int i = 0; i < 6; i++) VOICE(2 * i) = voice[i];
    SPU_KEY_ON = 1;
}

/* Adds one to the first byte of a sector. */
static void count_on_card(void)
{
    enum { SECTOR = 100, BYTES = 128 };
    uint8_t read[BYTES + 12] = {0x81, 'R', 0, 0, 0, SECTOR};
    exchange(0, read, sizeof read);
    uint8_t write[BYTES + 10] = {0x81, 'W', 0, 0, 0, SECTOR, (uint8_t)(read[10] + 1)};
    write[6 + BYTES] = SECTOR ^ write[6];
    exchange(0, write, sizeof write);
}

static void ports_begin(Ports *ports, gbx_actor self)
{
    (void)self;
    PORT_CONTROL = PORT_RESET;
    PORT_MODE = 0x0D;
    PORT_BAUD = 0x88;
    (void)PORT_DATA;
    start_tone();
    if (ports->card) count_on_card();
    if (!ports->analog) return;
    exchange(0, (uint8_t[]){1, 0x43, 0, 1, 0}, 5);
    exchange(0, (uint8_t[]){1, 0x44, 0, 1, 3, 0, 0, 0, 0}, 9);
    exchange(0, (uint8_t[]){1, 0x43, 0, 0, 0, 0, 0, 0, 0}, 9);
}

/* Logs `tick port buttons lx ly rx ry` whenever a pad changes. */
static void ports_tick(Ports *ports, gbx_actor self)
{
    (void)self;
    for (int port = 0; port < 2; port++) {
        uint8_t reply[9] = {1, 0x42};
        exchange(port, reply, sizeof reply);
        bool changed = false;
        for (int i = 0; i < 6; i++) {
            changed |= ports->held[port][i] != reply[3 + i];
            ports->held[port][i] = reply[3 + i];
        }
        if (changed)
            gbx_log("%u p%d %04x %d %d %d %d", (unsigned)gbx_ticks(), port + 1,
                    ~(reply[3] | reply[4] << 8) & 0xFFFF, reply[7], reply[8], reply[5], reply[6]);
    }
}

GBX_DEFINE(Ports, .begin = ports_begin, .tick = ports_tick);
