/* The bus and pad protocols against a model of the devices, written from psx-spx. */
#include "runtime/psx/bus_protocol.h"
#include "runtime/psx/pad_protocol.h"
#include "runtime/world/input_queue.h"
#include "tests/unit/unit.h"

enum { CYCLES_PER_MICROSECOND = 34, SETUP_POLLS = 6, FRAME_CYCLES = 566200 };

typedef struct {
    bool plugged, configurable;
    uint8_t id;
    int length;         /* of a reply, if not what the ID promises */
    uint32_t ack_delay; /* cycles after a byte */
    bool holds_ack;     /* as a mouse in the other port does */
    int pulled_at;      /* the byte at which it is unplugged, if any */
    uint16_t buttons;
    uint8_t sticks[4]; /* right x and y, left x and y */

    bool configuring, locked, motors_mapped;
    uint8_t motor_bytes[2];
    uint8_t heard[GBX_PAD_MOST_BYTES];
} device;

static device pad_of(uint8_t id, bool configurable)
{
    return (device){.plugged = true,
                    .configurable = configurable,
                    .id = id,
                    .ack_delay = 10 * CYCLES_PER_MICROSECOND,
                    .sticks = {128, 128, 128, 128}};
}

static int reply_length(const device *pad)
{
    int halfwords = pad->configuring ? 3 : pad->id % 16 ? pad->id % 16 : 16;
    return pad->length ? pad->length : 3 + 2 * halfwords;
}

/* Returns whether it acknowledges. */
static bool device_exchange(device *pad, int index, uint8_t *byte)
{
    if (pad->pulled_at && index == pad->pulled_at) pad->plugged = false;
    pad->heard[index] = *byte;
    const uint8_t reply[] = {0xFF,
                             pad->configuring ? 0xF3 : pad->id,
                             0x5A,
                             (uint8_t)~pad->buttons,
                             (uint8_t) ~(pad->buttons >> 8),
                             pad->sticks[0],
                             pad->sticks[1],
                             pad->sticks[2],
                             pad->sticks[3]};
    *byte = !pad->plugged || index >= reply_length(pad) ? 0xFF : index < 9 ? reply[index] : 0;
    bool understood = index == 0 || pad->heard[1] == 0x42 || pad->configuring ||
                      (pad->heard[1] == 0x43 && pad->configurable);
    return pad->plugged && pad->heard[0] == 0x01 && understood && index + 1 < reply_length(pad);
}

static void device_deselect(device *pad, int count)
{
    const uint8_t *heard = pad->heard;
    if (!pad->plugged || count < reply_length(pad)) return;
    if (heard[1] == 0x42) pad->motor_bytes[0] = heard[3], pad->motor_bytes[1] = heard[4];
    if (heard[1] == 0x43 && pad->configurable) pad->configuring = heard[3] == 1;
    if (heard[1] == 0x44 && pad->configuring) {
        pad->id = heard[3] == 1 ? 0x73 : 0x41;
        pad->locked = heard[4] == 3;
    }
    if (heard[1] == 0x4D && pad->configuring)
        pad->motors_mapped = heard[3] == 0 && heard[4] == 1 && heard[5] == 0xFF && heard[8] == 0xFF;
}

/* Plays the port's part. Returns the cycles that the bus was held for. */
static uint32_t run_transfer(gbx_transfer *transfer, device *pad)
{
    uint32_t now = gbx_transfer_begin(transfer);
    assert_true(now >= 20 * CYCLES_PER_MICROSECOND);
    gbx_bus_reading early = {.acknowledged = true};
    if (pad->holds_ack)
        assert_int_equal(gbx_transfer_step(transfer, early).action, GBX_BUS_GO_ON_WAITING);
    gbx_bus_order order = gbx_transfer_step(transfer, (gbx_bus_reading){.wait_over = true});
    int count = 0;
    for (; order.action == GBX_BUS_SEND; count++) {
        assert_true(count < transfer->length && order.wait >= GBX_BUS_BYTE_CYCLES);
        gbx_bus_reading reading = {.has_byte = true, .byte = order.byte};
        uint32_t ack_at = GBX_BUS_BYTE_CYCLES + pad->ack_delay, wait = order.wait;
        reading.acknowledged = device_exchange(pad, count, &reading.byte) && ack_at < wait;
        if (pad->holds_ack)
            assert_int_equal(gbx_transfer_step(transfer, early).action, GBX_BUS_GO_ON_WAITING);
        reading.wait_over = !reading.acknowledged || pad->holds_ack;
        reading.acknowledged |= pad->holds_ack;
        now += reading.wait_over ? wait : ack_at;
        order = gbx_transfer_step(transfer, reading);
    }
    assert_int_equal(order.action, GBX_BUS_DESELECT);
    device_deselect(pad, count);
    return now;
}

static void poll_with(gbx_pad_link *link, device *pad, gbx_motors motors, int times)
{
    while (times--) {
        uint8_t bytes[GBX_PAD_MOST_BYTES];
        gbx_transfer transfer = {.bytes = bytes,
                                 .length = gbx_pad_write_command(link, motors, bytes),
                                 .patience = GBX_PAD_PATIENCE};
        assert_true(run_transfer(&transfer, pad) < FRAME_CYCLES);
        gbx_pad_read_reply(link, bytes, transfer.received);
    }
}

static void poll(gbx_pad_link *link, device *pad, int times)
{
    poll_with(link, pad, (gbx_motors){0}, times);
}

static void assert_empty(const gbx_pad_link *link)
{
    assert_true(gbx_same_pad_state(&link->state, &(gbx_pad_state){0}));
}

TEST(a_dualshock_gets_its_sticks_and_motors_switched_on)
{
    gbx_pad_link link = {0};
    device pad = pad_of(0x41, true);
    pad.buttons = 0x4010;
    pad.sticks[0] = 255, pad.sticks[1] = 150, pad.sticks[2] = 0, pad.sticks[3] = 200;
    poll(&link, &pad, SETUP_POLLS);
    assert_true(gbx_same_pad_state(&link.state,
                                   &(gbx_pad_state){0x4010, {-128, 72, 127, 0}, GBX_DUALSHOCK}));
    assert_true(pad.locked && pad.motors_mapped && !pad.configuring);
    poll_with(&link, &pad, (gbx_motors){.large = 200, .small = true}, 1);
    assert_memory_equal(pad.motor_bytes, ((uint8_t[]){1, 200}), 2);

    /* Its watchdog resets it after a second of silence. */
    pad = pad_of(0x41, true);
    poll(&link, &pad, 2 + SETUP_POLLS);
    assert_true(link.state.kind == GBX_DUALSHOCK && pad.motors_mapped);
}

TEST(a_pad_left_in_configuration_mode_recovers)
{
    gbx_pad_link link = {0};
    device pad = pad_of(0x41, true);
    pad.configuring = true;
    poll(&link, &pad, SETUP_POLLS);
    assert_int_equal(link.state.kind, GBX_DUALSHOCK);
}

TEST(only_a_pad_with_a_motor_is_sent_motor_bytes)
{
    for (int analog = 0; analog < 2; analog++) {
        gbx_pad_link link = {0};
        device pad = pad_of(analog ? 0x73 : 0x41, false);
        poll_with(&link, &pad, (gbx_motors){.large = 9}, SETUP_POLLS);
        assert_int_equal(pad.motor_bytes[0] << 8 | pad.motor_bytes[1], analog ? 0x4001 : 0);
    }
}

TEST(any_id_and_reply_length_is_survived)
{
    for (int id = 0; id < 256; id++) {
        for (int length = 1; length < 40; length++) {
            gbx_pad_link link = {0};
            device pad = pad_of((uint8_t)id, false);
            int promised = reply_length(&pad), type = id >> 4;
            pad.length = length;
            pad.buttons = 0x0108;
            poll(&link, &pad, SETUP_POLLS);
            gbx_pad_kind kind = length < promised || id == 0xFF || id == 0xF3 ? GBX_NO_PAD
                                : type == 4                                   ? GBX_DIGITAL_PAD
                                : (type == 5 || type == 7) && promised >= 9   ? GBX_ANALOG_PAD
                                                                              : GBX_OTHER_DEVICE;
            assert_int_equal(link.state.kind, kind);
            bool presses = kind == GBX_DIGITAL_PAD || kind == GBX_ANALOG_PAD;
            assert_int_equal(link.state.buttons, presses ? 0x0108 : 0);
        }
    }
}

TEST(a_slow_acknowledge_works_and_a_slower_one_is_an_empty_port)
{
    for (uint32_t microseconds = 0; microseconds < 2000; microseconds += 5) {
        gbx_pad_link link = {0};
        device pad = pad_of(0x41, true);
        pad.ack_delay = microseconds * CYCLES_PER_MICROSECOND;
        poll(&link, &pad, SETUP_POLLS);
        if (microseconds <= 250) assert_int_equal(link.state.kind, GBX_DUALSHOCK);
        if (microseconds >= 270) assert_empty(&link);
    }
}

TEST(an_acknowledge_line_that_is_held_low_hangs_nothing)
{
    gbx_pad_link link = {0};
    device pad = {.holds_ack = true};
    poll(&link, &pad, SETUP_POLLS);
    assert_empty(&link);
    pad = pad_of(0x41, true);
    pad.holds_ack = true;
    poll(&link, &pad, SETUP_POLLS);
    assert_int_equal(link.state.kind, GBX_DUALSHOCK);
}

TEST(hot_plugging_leaves_no_stuck_button)
{
    gbx_pad_link link = {0};
    for (int trial = 0; trial < TRIALS; trial++) {
        const device models[] = {pad_of(0x41, false), pad_of(0x73, false), pad_of(0x41, true)};
        const gbx_pad_kind kinds[] = {GBX_DIGITAL_PAD, GBX_ANALOG_PAD, GBX_DUALSHOCK};
        uint64_t model = random_bits() % 3;
        int polls = (int)(random_bits() % 10);
        device pad = models[model];
        pad.buttons = (uint16_t)random_bits();
        poll(&link, &pad, polls);
        if (polls >= SETUP_POLLS) {
            assert_int_equal(link.state.kind, kinds[model]);
            assert_int_equal(link.state.buttons, pad.buttons);
        }
        pad.pulled_at = 1 + (int)(random_bits() % 8);
        poll(&link, &pad, 1);
        assert_int_equal(link.state.buttons & ~pad.buttons, 0);
        pad.plugged = false;
        poll(&link, &pad, 2);
        assert_empty(&link);
        poll(&link, &pad, 1);
    }
}

TEST(one_spoilt_reply_releases_nothing)
{
    gbx_pad_link link = {0};
    device pad = pad_of(0x41, false);
    pad.buttons = 0x20;
    poll(&link, &pad, SETUP_POLLS);
    gbx_pad_read_reply(&link, (uint8_t[]){0, 0, 0, 0, 0}, 5);
    assert_int_equal(link.state.buttons, 0x20);
}

TEST(a_card_sized_transfer_waits_as_long_as_it_asks)
{
    uint8_t bytes[20] = {0x01, 0x42};
    device slow = pad_of(0x41, false);
    slow.length = sizeof bytes;
    slow.ack_delay = 31000;
    gbx_transfer transfer = {.bytes = bytes, .length = sizeof bytes, .patience = 40000};
    assert_true(run_transfer(&transfer, &slow) < 19 * 32500 + 3000);
    assert_int_equal(transfer.received, sizeof bytes);
}

static void add_poll(gbx_input_queue *queue, uint16_t buttons, int stick)
{
    gbx_input_queue_add(queue, (gbx_pad_state[]){{buttons, {(int8_t)stick}, GBX_DUALSHOCK}, {0}});
}

TEST(each_tick_of_a_slow_frame_gets_its_own_poll)
{
    gbx_input_queue queue = {0};
    gbx_pad_state pads[GBX_PORT_COUNT] = {0};
    for (int frame = 0; frame < TRIALS; frame++) {
        int count = frame ? 1 + (int)(random_bits() % 8) : 1, polled[8];
        for (int i = 0; i < count; i++) {
            polled[i] = (int)(random_bits() % 4);
            add_poll(&queue, (uint16_t)(polled[i] / 2), polled[i] % 2);
        }
        for (int i = 0; i < count; i++) {
            gbx_input_queue_take(&queue, pads);
            assert_int_equal(2 * pads[0].buttons + pads[0].sticks[0], polled[i]);
        }
        gbx_input_queue_end_frame(&queue);
    }
}

TEST(taps_during_a_long_load_arrive_once_and_leave_no_lag)
{
    gbx_input_queue queue = {0};
    gbx_pad_state pads[GBX_PORT_COUNT] = {0};
    int presses = 0;
    for (int frame = 0; frame < 30; frame++) {
        for (int i = 0; frame == 1 && i < 500; i++) add_poll(&queue, i % 100 == 50, i % 99);
        add_poll(&queue, 0, frame);
        uint16_t before = pads[0].buttons;
        gbx_input_queue_take(&queue, pads);
        gbx_input_queue_end_frame(&queue);
        presses += pads[0].buttons && !before;
    }
    assert_int_equal(presses, 5);
    assert_int_equal(pads[0].sticks[0], 29);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dualshock_gets_its_sticks_and_motors_switched_on),
        cmocka_unit_test(a_pad_left_in_configuration_mode_recovers),
        cmocka_unit_test(only_a_pad_with_a_motor_is_sent_motor_bytes),
        cmocka_unit_test(any_id_and_reply_length_is_survived),
        cmocka_unit_test(a_slow_acknowledge_works_and_a_slower_one_is_an_empty_port),
        cmocka_unit_test(an_acknowledge_line_that_is_held_low_hangs_nothing),
        cmocka_unit_test(hot_plugging_leaves_no_stuck_button),
        cmocka_unit_test(one_spoilt_reply_releases_nothing),
        cmocka_unit_test(a_card_sized_transfer_waits_as_long_as_it_asks),
        cmocka_unit_test(each_tick_of_a_slow_frame_gets_its_own_poll),
        cmocka_unit_test(taps_during_a_long_load_arrive_once_and_leave_no_lag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
