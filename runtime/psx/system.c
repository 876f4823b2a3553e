#include "runtime/psx/system.h"

#include <greybox/log.h>

#include "formats/settings.h"
#include "runtime/psx/cpu.h"
#include "runtime/psx/crash.h"
#include "runtime/psx/exception_rules.h"
#include "runtime/psx/registers.h"
#include "runtime/psx/stopwatch.h"

extern uint8_t gbx_bss_end[], gbx_interrupt_stack[];

#define RAM_BASE 0x80000000U
#define RAM_END (RAM_BASE + GBX_RAM_BYTES)
#define STACK_LIMIT ((volatile uint32_t *)(RAM_END - GBX_STACK_BYTES))
#define STACK_GUARD 0x57AC6A8DU
enum { STACK_GUARD_WORDS = 4, STACK_MARGIN_WORDS = 16 };

uint32_t gbx_interrupt_cycles;

static void (*handlers[GBX_IRQ_COUNT])(void);

void gbx_psx_silence(void)
{
    IRQ_MASK = 0;
    for (int channel = 0; channel < DMA_CHANNEL_COUNT; channel++) DMA_CHANNEL(channel)->control = 0;
    DMA_INTERRUPTS = DMA_ACKNOWLEDGE_ALL;
    DMA_PRIORITIES = DMA_DEFAULT_PRIORITIES | DMA_ENABLE(DMA_GPU) | DMA_ENABLE(DMA_ORDERING_TABLE);
    ROOT_COUNTER(COUNTER_ALARM)->mode = COUNTER_FREE_RUNNING;
    ROOT_COUNTER(COUNTER_SCANLINES)->mode = COUNTER_COUNTS_SCANLINES;
    ROOT_COUNTER(COUNTER_CYCLES)->mode = COUNTER_FREE_RUNNING;
    SPU_MAIN_VOLUME_LEFT = SPU_MAIN_VOLUME_RIGHT = 0;
    SPU_REVERB_VOLUME_LEFT = SPU_REVERB_VOLUME_RIGHT = 0;
    SPU_CONTROL = 0;
    IRQ_STATUS = 0;
}

static uint32_t cpu_status(void)
{
    uint32_t status;
    __asm__ volatile("mfc0 %0, $12\n nop" : "=r"(status));
    return status;
}

static void set_cpu_status(uint32_t status)
{
    __asm__ volatile("mtc0 %0, $12\n nop" : : "r"(status) : "memory");
}

gbx_arena gbx_psx_start(void)
{
    for (int i = 0; i < STACK_GUARD_WORDS; i++) STACK_LIMIT[i] = STACK_GUARD;
    set_cpu_status(STATUS_GTE_ON | STATUS_HARDWARE_INTERRUPTS | STATUS_INTERRUPTS_ON);
    return (gbx_arena){gbx_bss_end, (uint8_t *)STACK_LIMIT};
}

void gbx_check_stack(void)
{
    for (int i = 0; i < STACK_GUARD_WORDS; i++)
        GBX_ASSERT(STACK_LIMIT[i] == STACK_GUARD, GBX_STACK_OVERFLOW_MESSAGE);
}

uint32_t gbx_stack_depth(void)
{
    /* The first call marks all that lies below it. */
    static bool marked;
    volatile uint32_t *word = STACK_LIMIT, *const here = __builtin_frame_address(0);
    for (; !marked && word < here - STACK_MARGIN_WORDS; word++) *word = STACK_GUARD;
    marked = true;
    for (word = STACK_LIMIT; *word == STACK_GUARD;) word++;
    return RAM_END - (uintptr_t)word;
}

uint32_t gbx_interrupted_address(void)
{
    uint32_t address;
    __asm__ volatile("mfc0 %0, $14\n nop" : "=r"(address));
    return address;
}

bool gbx_interrupts_off(void)
{
    uint32_t status = cpu_status();
    set_cpu_status(status & ~(uint32_t)STATUS_INTERRUPTS_ON);
    return status & STATUS_INTERRUPTS_ON;
}

void gbx_interrupts_restore(bool were_on)
{
    if (were_on) set_cpu_status(cpu_status() | STATUS_INTERRUPTS_ON);
}

void gbx_irq_listen(gbx_irq irq, void (*handler)(void))
{
    bool were_on = gbx_interrupts_off();
    handlers[irq] = handler;
    IRQ_STATUS = ~(1U << irq);
    IRQ_MASK = (IRQ_MASK & 0xFFFF) | 1U << irq;
    gbx_interrupts_restore(were_on);
}

static bool has_overflowed(uint32_t stack)
{
    bool in_handler = stack - (uintptr_t)gbx_interrupt_stack < INTERRUPT_STACK_BYTES;
    return stack >= RAM_BASE && stack < (uintptr_t)STACK_LIMIT && !in_handler;
}

/** Called by start.S. Returns where to go on. */
uint32_t gbx_handle_exception(uint32_t cause, uint32_t pc, uint32_t return_address, uint32_t stack);
uint32_t gbx_handle_exception(uint32_t cause, uint32_t pc, uint32_t return_address, uint32_t stack)
{
    if (has_overflowed(stack)) gbx_crash_at(pc, return_address, GBX_STACK_OVERFLOW_MESSAGE);
    if (gbx_exception_code_of(cause) != GBX_EXCEPTION_INTERRUPT)
        gbx_crash_on_exception(cause, pc, return_address);

    const uint32_t started = gbx_stopwatch_start();
    uint32_t pending = IRQ_STATUS & IRQ_MASK & 0xFFFF;
    /* Acknowledged here before the device is, or the edge of its next request could be lost. */
    IRQ_STATUS = ~pending;
    for (int irq = 0; pending; irq++, pending >>= 1)
        if (pending & 1) handlers[irq]();
    gbx_interrupt_cycles += gbx_stopwatch_read(started);
    return gbx_resume_address(pc, *(const uint32_t *)(uintptr_t)pc);
}
