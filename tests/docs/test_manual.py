"""The manual's code compiles, and its links lead somewhere."""
import re
import subprocess
from pathlib import Path

import pytest

from support.harness import ROOT

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
# The tutorial's code is built and played by its own test.
FRAGMENTS = {f"{page.stem}-{number}": code for page in PAGES if page.stem != "tutorial"
             for number, code in enumerate(re.findall(r"^```c\n(.*?)^```", page.read_text(),
                                                      re.M | re.S), 1)}


@pytest.mark.parametrize("name", FRAGMENTS)
def test_c_code_compiles(name):
    code = re.sub(r"^#include .*", "", FRAGMENTS[name], flags=re.M)
    if not re.search(r"^static .*\)", code, re.M):
        code = f"void fragment(void) {{\n{code}}}"
    process = subprocess.run(
        ["mipsel-linux-gnu-gcc", f"@{ROOT}/runtime/console.flags", f"-I{ROOT}", f"-I{ROOT}/include",
         "-include", Path(__file__).with_name("surroundings.h"), "-Werror", "-Wno-unused",
         "-fsyntax-only", "-xc", "-"], input=code, text=True, capture_output=True, check=False)
    assert process.returncode == 0, process.stderr


def anchors(page):
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", page.read_text(), re.M)}


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https:)([\w./-]*)#?([\w-]*)\)", page.read_text()):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in PAGES[1:] if f"{page.name})" not in readme] == []
