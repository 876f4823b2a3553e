"""Finds machine code that an emulator forgives and a console does not. The rules are psx-spx's."""
import struct
from collections import namedtuple

Finding = namedtuple("Finding", "rule address function")

SPECIAL_FUNCTIONS = {0, 2, 3, 4, 6, 7, 8, 9, 12, 13, *range(16, 20), *range(24, 28),
                     *range(32, 40), 42, 43}
LOADS, STORES = range(0x20, 0x27), (0x28, 0x29, 0x2A, 0x2B, 0x2E)
LWL, LWR, COP0, COP2, LWC2, SWC2 = 0x22, 0x26, 0x10, 0x12, 0x32, 0x3A
RFE, RETURN = 0x42000010, 0x03E00008
GTE_FUNCTIONS = {0x01, 0x06, 0x0C, 0x10, 0x11, 0x12, 0x13, 0x14, 0x16, 0x1B, 0x1C, 0x1E, 0x20,
                 0x28, 0x29, 0x2A, 0x2D, 0x2E, 0x30, 0x3D, 0x3E, 0x3F}

# A write to the GTE does not wait for the running command. These many instructions must pass before
# one of the command's inputs is changed. Control registers are numbered from 32.
GTE_INPUT_DELAYS = {
    0x01: {56: 1, 58: 1, 59: 4, 60: 3},  # RTPS
    0x06: {13: 1, 14: 1},  # NCLIP
    0x1B: {1: 1, 6: 3, **dict.fromkeys(range(46, 53), 3)},  # NCCS
    0x30: {2: 3, 4: 2, **dict.fromkeys(range(32, 40), 4),
           **dict.fromkeys(range(56, 61), 7)},  # RTPT
    0x3F: {1: 2, 3: 1, 4: 3, 5: 3, 6: 12, **dict.fromkeys(range(40, 53), 9)},  # NCCT
}


class Instruction:
    def __init__(self, word):
        self.word = word
        self.op, self.function = word >> 26, word & 63
        self.rs, self.rt, self.rd = (word >> shift & 31 for shift in (21, 16, 11))
        self.is_gte_command = word >> 25 == 0x25
        self.is_indirect = self.special(8, 9)
        self.is_jump = self.op in (2, 3)
        self.is_branch = self.op in (1, 4, 5, 6, 7)
        self.has_delay_slot = self.is_indirect or self.is_jump or self.is_branch
        self.is_call = self.op == 3 or self.special(9) or (self.op == 1 and self.rt >= 16)
        self.may_fall_through = self.is_branch and word >> 16 != 0x1000

    def special(self, *functions):
        return self.op == 0 and self.function in functions

    def exists(self):
        if self.op == 0:
            # Later processors hide rotations and hazard barriers in these fields.
            unused = self.rs if self.special(0, 2, 3) else self.word >> 6 & 31
            return self.function in SPECIAL_FUNCTIONS and (not unused or self.special(12, 13))
        if self.op == 1:
            return self.rt in (0, 1, 16, 17)
        if self.op == COP0:
            return self.rs in (0, 4) or self.word == RFE
        if self.op == COP2:
            return self.function in GTE_FUNCTIONS if self.rs >= 16 else self.rs in (0, 2, 4, 6)
        return self.op < 16 or self.op in (*LOADS, *STORES, LWC2, SWC2)

    def reads(self):
        if self.op in (COP0, COP2):
            return {self.rt} if self.rs in (4, 6) else set()
        if self.is_jump or self.special(12, 13):
            return set()
        both = self.op in (0, 4, 5, *STORES)
        return {self.rs, self.rt} if both else {self.rs}

    def loads(self):
        """The register that is written one instruction late, or zero."""
        from_coprocessor = self.op in (COP0, COP2) and self.rs in (0, 2)
        return self.rt if self.op in LOADS or from_coprocessor else 0

    def gte_register_written(self):
        if self.op == COP2 and self.rs in (4, 6):
            return self.rd + (32 if self.rs == 6 else 0)
        return self.rt if self.op == LWC2 else None

    def waits_for_gte(self):
        return self.is_gte_command or self.op == SWC2 or (self.op == COP2 and self.rs in (0, 2))

    def target(self, address):
        if self.is_jump:
            return address & 0xF0000000 | (self.word & 0x3FFFFFF) << 2
        return address + 4 + 4 * ((self.word & 0xFFFF ^ 0x8000) - 0x8000)


class Program:
    """The code in an ELF file: all of .text, or in a ROM, which has none, every function."""

    def __init__(self, path):
        data = path.read_bytes()
        table, _, _, _, _, size, count, names = struct.unpack_from("<IIHHHHHH", data, 32)
        sections = [struct.unpack_from("<10I", data, table + i * size) for i in range(count)]

        def text(strings, offset):
            start = sections[strings][4] + offset
            return data[start:data.index(0, start)].decode()

        named = {text(names, section[0]): section for section in sections}
        _, _, _, _, start, size, strings, *_ = named[".symtab"]
        self.functions = {
            text(strings, name): range(value, value + length, 4) for name, value, length, info
            in struct.iter_unpack("<IIIB3x", data[start:start + size]) if info & 15 == 2}
        _, _, _, base, start, size, *_ = named.get(".text") or named[".rom"]
        ranges = [range(base, base + size, 4)] if ".text" in named else self.functions.values()
        self.code = {address: Instruction(*struct.unpack_from("<I", data, start + address - base))
                     for addresses in ranges for address in addresses}

        # Where an indirect jump goes is unknown, so every likely place is tried.
        self.return_places = [at + 8 for at, step in self.code.items() if step.is_call]
        self.other_places = [addresses.start for addresses in self.functions.values()] + [
            at + 8 for at, step in self.code.items()
            if step.has_delay_slot and not step.may_fall_through and not step.is_call]

    def delay_slot_owner(self, address):
        before = self.code.get(address - 4)
        return before if before and before.has_delay_slot else None

    def successors(self, address):
        jump = self.delay_slot_owner(address)
        if not jump:
            places = [address + 4]
        elif jump.is_indirect:
            places = self.return_places if jump.word == RETURN else self.other_places
        else:
            places = [jump.target(address - 4), *([address + 4] if jump.may_fall_through else [])]
        return [place for place in places if place in self.code]

    def following(self, address, count, until=lambda step: False):
        """(distance, instruction) for whatever can run within `count` steps."""
        places = {address}
        for distance in range(1, count + 1):
            places = {after for place in places for after in self.successors(place)
                      if not until(self.code[after])}
            yield from ((distance, self.code[place]) for place in places)

    def calls_bios(self, address):
        step = self.code[address]
        if step.is_jump:
            offset = step.target(address) & 0x1FFFFFFF
            return offset < 0x10000
        # The BIOS's three tables are entered at these addresses.
        sets_vector = step.op in (9, 13) and step.rs == 0 and step.word & 0xFFFF in (160, 176, 192)
        return step.special(12) or sets_vector and any(
            later.is_indirect and later.rs == step.rt for _, later in self.following(address, 3))

    def broken_rules(self, address):
        step = self.code[address]
        owner = self.delay_slot_owner(address)
        if not step.exists():
            yield "no such instruction"
        if self.calls_bios(address):
            yield "BIOS call"
        if owner and step.has_delay_slot:
            yield "jump in a delay slot"
        if owner and step.is_gte_command:
            yield "GTE command in a delay slot"
        if step.loads() and any(step.loads() in later.reads()
                                for _, later in self.following(address, 1)):
            yield "load delay"
        if step.special(16, 18) and any(later.special(24, 25, 26, 27)
                                        for _, later in self.following(address, 2)):
            yield "multiply too soon after mfhi or mflo"
        if step.gte_register_written() is not None and any(
                later.is_gte_command for _, later in self.following(address, 2)):
            yield "GTE command too soon after a write"
        delays = GTE_INPUT_DELAYS.get(step.function) if step.is_gte_command else None
        if delays and any(distance <= delays.get(later.gte_register_written(), 0)
                          for distance, later in self.following(
                              address, max(delays.values()), Instruction.waits_for_gte)):
            yield "GTE input changed too soon after a command"

    def function_at(self, address):
        return next((name for name, span in self.functions.items() if address in span), "?")

    def findings(self):
        return [Finding(rule, f"{address:08x}", self.function_at(address))
                for address in self.code for rule in self.broken_rules(address)]
