"""Writes MIDI files."""
import struct

TICKS_A_BEAT = 480


def variable(number):
    groups = [number >> shift & 0x7F for shift in (21, 14, 7) if number >> shift]
    return bytes([group | 0x80 for group in groups] + [number & 0x7F])


def track(events):
    """Of (beat, bytes), in any order."""
    data, tick = b"", 0
    for beat, message in sorted(events, key=lambda event: event[0]):
        data += variable(round(beat * TICKS_A_BEAT) - tick) + message
        tick = round(beat * TICKS_A_BEAT)
    return b"MTrk" + struct.pack(">I", len(data) + 4) + data + b"\0\xff\x2f\0"


def midi(*tracks):
    """With no tempo, a beat lasts half a second."""
    header = struct.pack(">4sIHHH", b"MThd", 6, len(tracks) > 1, len(tracks), TICKS_A_BEAT)
    return header + b"".join(map(track, tracks))


def note(beat, beats, key, velocity=127, channel=0):
    return [(beat, bytes([0x90 | channel, key, velocity])),
            (beat + beats, bytes([0x80 | channel, key, 0]))]


def control(beat, number, value, channel=0):
    return [(beat, bytes([0xB0 | channel, number, value]))]


def program(beat, number, channel=0):
    return [(beat, bytes([0xC0 | channel, number]))]


def bend(beat, share):
    value = min(round(8192 * (1 + share)), 16383)
    return [(beat, bytes([0xE0, value & 0x7F, value >> 7]))]


def tempo(beat, beat_seconds):
    return [(beat, b"\xff\x51\x03" + round(beat_seconds * 1e6).to_bytes(3, "big"))]


def marker(beat, text):
    return [(beat, b"\xff\x06" + variable(len(text)) + text.encode())]


def note_starts(data):
    """The seconds at which a file's notes begin."""
    ticks_a_beat, at, events = int.from_bytes(data[12:14], "big"), 14, []

    def read_variable():
        nonlocal at
        number = 0
        while True:
            number, at = number << 7 | data[at] & 0x7F, at + 1
            if data[at - 1] < 0x80:
                return number
    while data[at:at + 4] == b"MTrk":
        end, at, tick = at + 8 + int.from_bytes(data[at + 4:at + 8], "big"), at + 8, 0
        while at < end:
            tick += read_variable()
            first = data[at]
            if first >= 0xF0:
                kind, at = data[at:at + 2], at + 1 + (first == 0xFF)
                length = read_variable()
                if kind == b"\xff\x51":
                    events.append((tick, int.from_bytes(data[at:at + 3], "big") / 1e6))
                at += length
                continue
            if first >= 0x80:
                status, at = first >> 4, at + 1
            if status == 9 and data[at + 1]:
                events.append((tick, 0))
            at += 1 if status in (0xC, 0xD) else 2
    seconds, last_tick, beat_seconds, starts = 0, 0, 0.5, []
    for tick, new_beat_seconds in sorted(events):
        seconds, last_tick = seconds + (tick - last_tick) / ticks_a_beat * beat_seconds, tick
        beat_seconds = new_beat_seconds or beat_seconds
        starts += [] if new_beat_seconds else [seconds]
    return starts
