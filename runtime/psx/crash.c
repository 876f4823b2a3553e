#include "runtime/psx/crash.h"

#include <greybox/log.h>

#include "runtime/core/code_layout.h"
#include "runtime/core/probe.h"
#include "runtime/psx/exception_rules.h"
#include "runtime/psx/system.h"

GBX_PREFER_SMALL_CODE

/* Static, as the stack may be the trouble. */
static gbx_probe_crash crash;
static char place[200];

static _Noreturn void halt(void)
{
    static bool halting;
    static char text[sizeof place + sizeof crash.message + 32];
    gbx_interrupts_off();
    if (!halting) {
        halting = true;
        gbx_the_probe.crash = crash;
        gbx_the_probe.state = GBX_GAME_CRASHED;
        gbx_format(text, sizeof text, "The game has stopped.\n\n%s\n\n%s", crash.message, place);
        gbx_show_crash_screen(text);
    }
    for (;;) {
    }
}

void gbx_fail(const char *function, const char *file, int line, const char *condition,
              const char *format, ...)
{
    gbx_interrupts_off();
    crash.function = gbx_address_of(function);
    crash.file = gbx_address_of(file);
    crash.line = (uint32_t)line;
    size_t length = gbx_format(crash.message, sizeof crash.message, "assertion failed:%s%s",
                               condition ? " " : "", condition ? condition : "");
    if (!condition) {
        va_list arguments;
        va_start(arguments, format);
        gbx_format_list(crash.message + length, sizeof crash.message - length, format, arguments);
        va_end(arguments);
    }
    gbx_format(place, sizeof place, "in %s\n%s:%d", function, file, line);
    halt();
}

void gbx_crash_at(uint32_t pc, uint32_t return_address, const char *message)
{
    crash.pc = pc;
    crash.return_address = return_address;
    gbx_format(crash.message, sizeof crash.message, "%s", message);
    gbx_format(place, sizeof place, "at %08X\ncalled from %08X", pc, return_address);
    halt();
}

/* GCC follows each division with `break 7` for a zero divisor, and uses a plain `break` where it
 * can see that a null pointer is about to be used. */
static const char *describe_break(uint32_t pc)
{
    enum { DIVISION_BY_ZERO = 7 };
    if (pc == 0) return "a call through a null pointer";
    uint32_t instruction = *(const uint32_t *)(uintptr_t)pc;
    return (instruction >> 16 & 0x3FF) == DIVISION_BY_ZERO ? "division by zero"
                                                           : "a trap, such as for a null pointer";
}

void gbx_crash_on_exception(uint32_t cause, uint32_t pc, uint32_t return_address)
{
    pc = gbx_faulting_address(cause, pc);

    static char message[80];
    const char *cause_text = "an instruction that this CPU does not have";
    switch (gbx_exception_code_of(cause)) {
    case GBX_EXCEPTION_BAD_LOAD: cause_text = "a read from a misaligned address"; break;
    case GBX_EXCEPTION_BAD_STORE: cause_text = "a write to a misaligned address"; break;
    case GBX_EXCEPTION_FETCH_BUS_ERROR: cause_text = "a jump to where there is no memory"; break;
    case GBX_EXCEPTION_DATA_BUS_ERROR: cause_text = "an access to where there is no memory"; break;
    case GBX_EXCEPTION_SYSCALL: cause_text = "a system call, with no BIOS to answer it"; break;
    case GBX_EXCEPTION_OVERFLOW: cause_text = "an overflow in signed arithmetic"; break;
    case GBX_EXCEPTION_BREAK: cause_text = describe_break(pc); break;
    default: break;
    }
    gbx_format(message, sizeof message, "CPU exception: %s", cause_text);
    gbx_crash_at(pc, return_address, message);
}
