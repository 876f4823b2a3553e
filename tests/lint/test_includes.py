import pytest

from includes import findings


@pytest.mark.parametrize("source, header, reason", [
    ("runtime/core/a.c", '"runtime/world/b.h"', "runtime/world does not come before runtime/core"),
    ("runtime/ai/a.c", '"runtime/physics/b.h"', "does not come before"),
    ("runtime/world/a.c", '"../render/b.h"', "does not come before"),
    ("runtime/novel/a.c", '"runtime/core/b.h"', "give runtime/novel a place"),
    ("runtime/app/a.c", '"tools/base/b.h"', "runtime may not include tools"),
    ("runtime/render/a.c", '"runtime/psx/registers.h"', "touch registers"),
    ("runtime/app/a.c", "<runtime/psx/cd_registers.h>", "touch registers"),
    ("tools/import/child/a.c", '"tools/project/b.h"', "does not come before"),
    ("tools/cli/a.c", '"runtime/core/b.h"', "tools may not include runtime"),
    ("formats/a.h", "<greybox/math.h>", "formats may not include include"),
    ("include/greybox/a.h", '"runtime/core/b.h"', "include may not include runtime"),
    ("examples/a/scripts/a.c", '"runtime/core/b.h"', "examples may not include runtime"),
])
def test_a_wrong_include_is_found(source, header, reason):
    [finding] = findings(source, f"#include <stdint.h>\n#include {header}\n")
    assert finding.startswith(f"{source}:2: ") and reason in finding


@pytest.mark.parametrize("source, header", [
    ("runtime/render/a.c", '"runtime/psx/gte.h"'),
    ("runtime/psx/a.c", '"runtime/psx/registers.h"'),
    ("bootrom/a.c", '"runtime/psx/registers.h"'),
    ("tools/cook/a.c", '"formats/mesh.h"'),
    ("tools/cli/a.c", '"tools/player/b.h"'),
    ("tests/unit/a.c", '"runtime/core/b.h"'),
])
def test_a_right_include_passes(source, header):
    assert list(findings(source, f"#include {header}\n")) == []
