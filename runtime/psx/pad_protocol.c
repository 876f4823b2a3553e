#include "runtime/psx/pad_protocol.h"

enum { ADDRESS_OF_PAD = 0x01, NOBODY = 0xFF };
enum { READ = 0x42, CONFIGURE = 0x43, SET_MODE = 0x44, MAP_MOTORS = 0x4D };
enum { ANALOG = 1, LOCKED = 3, SMALL_MOTOR = 0, LARGE_MOTOR = 1, NO_MOTOR = 0xFF };

/* An ID is a type, then how many halfwords follow. */
enum { TYPE_DIGITAL = 0x4, TYPE_JOYSTICK = 0x5, TYPE_ANALOG = 0x7, ID_CONFIGURING = 0xF3 };

enum { AT_ID = 1, AT_MARK = 2, AT_DATA = 3, AT_RIGHT_STICK = 5, AT_LEFT_STICK = 7 };
enum { COMMAND_BYTES = 9 };

static const uint8_t commands[][COMMAND_BYTES] = {
    [GBX_PAD_SEARCH] = {ADDRESS_OF_PAD, READ},
    [GBX_PAD_ENTER_CONFIGURATION] = {ADDRESS_OF_PAD, CONFIGURE, 0, true},
    [GBX_PAD_SET_ANALOG] = {ADDRESS_OF_PAD, SET_MODE, 0, ANALOG, LOCKED},
    [GBX_PAD_MAP_MOTORS] = {ADDRESS_OF_PAD, MAP_MOTORS, 0, SMALL_MOTOR, LARGE_MOTOR, NO_MOTOR,
                            NO_MOTOR, NO_MOTOR, NO_MOTOR},
    [GBX_PAD_LEAVE_CONFIGURATION] = {ADDRESS_OF_PAD, CONFIGURE, 0, false},
    [GBX_PAD_FIRST_READ] = {ADDRESS_OF_PAD, READ},
    [GBX_PAD_READ] = {ADDRESS_OF_PAD, READ},
};

static uint32_t halfwords_of(uint8_t id)
{
    return id % 16 ? id % 16 : 16;
}

uint16_t gbx_pad_write_command(const gbx_pad_link *link, gbx_motors motors,
                               uint8_t bytes[GBX_PAD_MOST_BYTES])
{
    __builtin_memset(bytes, 0, GBX_PAD_MOST_BYTES);
    __builtin_memcpy(bytes, commands[link->step], COMMAND_BYTES);
    if (link->step != GBX_PAD_READ) return GBX_PAD_MOST_BYTES;
    if (link->configured) {
        bytes[AT_DATA] = motors.small;
        bytes[AT_DATA + 1] = motors.large;
    } else if (link->state.kind == GBX_ANALOG_PAD && (motors.small || motors.large)) {
        /* The first Dual Analog has one motor, which this pair of bytes turns on. */
        bytes[AT_DATA] = 0x40;
        bytes[AT_DATA + 1] = 0x01;
    }
    return (uint16_t)(AT_DATA + 2 * halfwords_of(link->id));
}

/* The mark is 5Ah, or zero once the Analog button of a configured pad has been pressed. */
static bool is_whole(const uint8_t *bytes, uint32_t count)
{
    return count > AT_MARK && bytes[AT_ID] != NOBODY &&
           (bytes[AT_MARK] == 0x5A || bytes[AT_MARK] == 0) &&
           count >= AT_DATA + 2 * halfwords_of(bytes[AT_ID]);
}

static gbx_pad_kind kind_of(uint8_t id, bool configured)
{
    int type = id >> 4;
    if (type == TYPE_DIGITAL) return GBX_DIGITAL_PAD;
    if ((type != TYPE_ANALOG && type != TYPE_JOYSTICK) || halfwords_of(id) < 3)
        return GBX_OTHER_DEVICE;
    return configured ? GBX_DUALSHOCK : GBX_ANALOG_PAD;
}

/* A resting stick wanders. Without this, every tick of a recording would be a new run. */
static int8_t axis_of(uint8_t reading)
{
    int offset = reading - 128;
    return (int8_t)(offset < -GBX_STICK_DEAD_ZONE || offset > GBX_STICK_DEAD_ZONE ? offset : 0);
}

static gbx_pad_state state_of(const uint8_t *bytes, gbx_pad_kind kind)
{
    gbx_pad_state state = {.kind = (uint16_t)kind};
    if (kind == GBX_OTHER_DEVICE) return state;
    state.buttons = (uint16_t) ~(bytes[AT_DATA] | bytes[AT_DATA + 1] << 8);
    for (int axis = 0; axis < 2 && kind != GBX_DIGITAL_PAD; axis++) {
        state.sticks[axis] = axis_of(bytes[AT_LEFT_STICK + axis]);
        state.sticks[2 + axis] = axis_of(bytes[AT_RIGHT_STICK + axis]);
    }
    return state;
}

/* Plugging something into the other port can spoil one reply, so one is forgiven. A second, or
 * another ID, means that the pad is gone, swapped or reset. */
static void take_reading(gbx_pad_link *link, const uint8_t *bytes, bool whole)
{
    if (whole && bytes[AT_ID] == link->id) {
        link->state = state_of(bytes, kind_of(link->id, link->configured));
        link->missed = false;
    } else if (!link->missed) {
        link->missed = true;
    } else {
        *link = (gbx_pad_link){0};
    }
}

void gbx_pad_read_reply(gbx_pad_link *link, const uint8_t *bytes, uint32_t count)
{
    bool whole = is_whole(bytes, count), configuring = whole && bytes[AT_ID] == ID_CONFIGURING;
    switch (link->step) {
    case GBX_PAD_SEARCH:
        if (whole) link->step++;
        break;
    case GBX_PAD_SET_ANALOG:
        link->configured = configuring;
        link->step = configuring ? GBX_PAD_MAP_MOTORS : GBX_PAD_FIRST_READ;
        break;
    case GBX_PAD_MAP_MOTORS: link->step = configuring ? link->step + 1 : GBX_PAD_SEARCH; break;
    case GBX_PAD_ENTER_CONFIGURATION:
    case GBX_PAD_LEAVE_CONFIGURATION: link->step++; break;
    case GBX_PAD_FIRST_READ:
        link->step = whole && !configuring ? GBX_PAD_READ : GBX_PAD_SEARCH;
        if (link->step == GBX_PAD_SEARCH) break;
        link->id = bytes[AT_ID];
        take_reading(link, bytes, whole);
        break;
    case GBX_PAD_READ: take_reading(link, bytes, whole); break;
    }
}
