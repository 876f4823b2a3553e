/* The console runs a GTE command that an interrupt lands on, yet reports it as still to come. The
 * emulator never interrupts there, so a model of the CPU stands in for it. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include "runtime/psx/exception_rules.h"

/* It needs those first. */
#include <cmocka.h>

static const struct {
    uint32_t word;
    bool is_gte_command;
} program[] = {
    {0xC8800000, false}, /* lwc2 */
    {0x48880800, false}, /* mtc2 */
    {0x48C82800, false}, /* ctc2 */
    {0x00000000, false}, /* nop */
    {0x4A280030, true},  /* RTPT */
    {0x4B400006, true},  /* NCLIP, which has bit 24 */
    {0x4808C000, false}, /* mfc2 */
    {0x4848F800, false}, /* cfc2 */
    {0x4B18043F, true},  /* NCCT */
    {0xE8960000, false}, /* swc2 */
    {0x42000010, false}, /* rfe, another coprocessor's command */
    {0x0A000000, false}, /* j, one bit away from a GTE command */
    {0xCA000000, false}, /* lwc2, likewise */
};
enum { LENGTH = sizeof program / sizeof *program, BASE = 0x10000 };

typedef uint32_t resume_rule(uint32_t exception_pc, uint32_t instruction);

/* With one interrupt on each instruction whose bit is set. */
static bool runs_each_once(resume_rule *resume, uint32_t interrupts)
{
    int runs[LENGTH] = {0};
    for (uint32_t at = 0; at < LENGTH;) {
        if (interrupts >> at & 1) {
            interrupts &= ~(1U << at);
            runs[at] += program[at].is_gte_command;
            at = (resume(BASE + 4 * at, program[at].word) - BASE) / 4;
        } else {
            runs[at++]++;
        }
    }
    for (int i = 0; i < LENGTH; i++)
        if (runs[i] != 1) return false;
    return true;
}

static uint32_t resume_where_reported(uint32_t exception_pc, uint32_t instruction)
{
    (void)instruction;
    return exception_pc;
}

static void no_interrupts_repeat_or_skip_an_instruction(void **state)
{
    (void)state;
    for (uint32_t interrupts = 0; interrupts < 1U << LENGTH; interrupts++)
        assert_true(runs_each_once(gbx_resume_address, interrupts));
}

static void the_model_shows_the_fault_without_the_rule(void **state)
{
    (void)state;
    for (int i = 0; i < LENGTH; i++)
        assert_int_equal(runs_each_once(resume_where_reported, 1U << i),
                         !program[i].is_gte_command);
}

static void a_cause_gives_its_code_and_its_delay_slot(void **state)
{
    (void)state;
    assert_int_equal(gbx_exception_code_of(0xB0000400), GBX_EXCEPTION_INTERRUPT);
    assert_int_equal(gbx_exception_code_of(0x80000424), GBX_EXCEPTION_BREAK);
    assert_int_equal(gbx_faulting_address(0x30000010, BASE), BASE);
    assert_int_equal(gbx_faulting_address(0x80000010, BASE), BASE + 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_interrupts_repeat_or_skip_an_instruction),
        cmocka_unit_test(the_model_shows_the_fault_without_the_rule),
        cmocka_unit_test(a_cause_gives_its_code_and_its_delay_slot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
