"""No executable holds an instruction that the console lacks, or a hazard that it would trip on."""
import subprocess

import pytest

from support.console import DATA
from support.harness import BUILD, greybox
from support.mips import Program


def link(output, *inputs):
    subprocess.run(
        ["mipsel-linux-gnu-gcc", f"@{DATA / 'console.flags'}", "-nostdlib", "-static", "-no-pie",
         "-Wl,--build-id=none,--unresolved-symbols=ignore-all", "-T", DATA / "console.ld",
         "-o", output, *inputs], check=True, capture_output=True)
    return Program(output)


def test_a_game(tmp_path):
    greybox("new", tmp_path / "game")
    greybox("build", tmp_path / "game")
    program = Program(tmp_path / "game" / "build" / "game.elf")
    assert "spinner_tick" in program.functions
    assert any(step.is_gte_command for step in program.code.values())
    assert program.findings() == []


def test_the_whole_runtime(tmp_path):
    program = link(tmp_path / "all.elf", "-Wl,--whole-archive", DATA / "libgreybox.a")
    assert {"gbx_main", "exception", "__divdi3"} <= program.functions.keys()
    assert program.findings() == []


def test_the_boot_rom():
    program = Program(BUILD / "console" / "bootrom.elf")
    assert {"reset", "rom_start_game", "rom_cd_read"} <= program.functions.keys()
    assert program.findings() == []


RTPT = "cop2 0x280030"
SAMPLES = {
    "no such instruction": [
        *(f".set mips32r2; {code}; .set mips1" for code in (
            "ll $2, 0($4)", "sync", "mul $2, $3, $4", "movn $2, $3, $4", "teq $2, $0",
            "clz $2, $3", "seb $2, $3", "rotr $2, $3, 1", "beql $2, $3, 1f; nop; 1:")),
        ".set hardfloat; add.s $f0, $f2, $f4", "cop2 0x02"],
    "load delay": [
        "lw $2, 0($4); addu $3, $5, $2", "lbu $2, 0($4); sw $2, 0($5)",
        "lh $4, 0($4); lw $2, 0($4)",
        "lw $2, 0($4); beq $0, $2, 1f; nop; 1:", "lw $2, 0($4); mtc2 $2, $0",
        "lwr $2, 0($4); move $3, $2", "mfc0 $2, $12; ori $2, 1",
        "mfc2 $2, $24; bltz $2, 1f; nop; 1:",
        "cfc2 $2, $31; sll $2, 1", "bnez $4, 1f; lw $2, 0($4); nop; 1: move $3, $2",
        "bnez $4, 1f; lw $2, 0($4); move $3, $2; 1:", "j 1f; lw $2, 0($4); nop; 1: move $3, $2",
        "jal 1f; nop; move $3, $22; 1: jr $31; lw $22, 0($4)"],
    "multiply too soon after mfhi or mflo": [
        "mflo $2; mult $3, $4", "mfhi $2; nop; divu $0, $3, $4",
        "mflo $2; b 1f; multu $3, $4; 1:", "b 1f; mflo $2; nop; nop; 1: nop; mult $3, $4"],
    "GTE command too soon after a write": [
        f"mtc2 $2, $0; {RTPT}", f"ctc2 $2, $5; nop; {RTPT}", f"lwc2 $0, 0($4); nop; {RTPT}",
        f"b 1f; mtc2 $2, $0; nop; nop; 1: nop; {RTPT}"],
    "GTE input changed too soon after a command": [
        f"{RTPT}; nop; nop; mtc2 $2, $2", f"{RTPT}; ctc2 $2, $6"],
    "GTE command in a delay slot": [f"bnez $2, 1f; {RTPT}; 1:"],
    "jump in a delay slot": ["b 1f; b 1f; nop; 1:"],
    "BIOS call": ["syscall", "li $10, 0xB0; jr $10; li $9, 0x3D", ".word 0x0C000028; nop"],
    None: [
        "lw $2, 0($4); nop; move $3, $2", "lwl $2, 3($4); lwr $2, 0($4)", "lw $2, 0($4); li $2, 1",
        "b 1f; lw $2, 0($4); move $3, $2; 1:", "mflo $2; nop; nop; mult $3, $4",
        f"mtc2 $2, $0; nop; nop; {RTPT}", f"{RTPT}; swc2 $12, 0($4); mtc2 $2, $2",
        f"{RTPT}; nop; nop; nop; mtc2 $2, $2", "li $4, 0xA0; jr $31; nop"],
}


@pytest.mark.parametrize("rule", SAMPLES)
def test_the_scanner_finds_exactly_what_is_planted(tmp_path, rule):
    names = [f"sample{i}" for i in range(len(SAMPLES[rule]))]
    (tmp_path / "samples.s").write_text(".set noreorder\n" + "".join(
        f".type {name}, @function; {name}: {code}; .fill 8, 4; .size {name}, . - {name}\n"
        for name, code in zip(names, SAMPLES[rule])))
    findings = link(tmp_path / "samples.elf", tmp_path / "samples.s").findings()
    assert {(found.rule, found.function) for found in findings} == {
        (rule, name) for name in names if rule}
