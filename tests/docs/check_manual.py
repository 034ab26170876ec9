"""Checks that the manual's examples work, and that its links lead somewhere.

    check_manual.py extract OUTPUT.cpp PAGE...
    check_manual.py check PAGE ROOT KOUTEN EXAMPLES

What is done with a fenced block goes by its language:

    cpp       Compiled and run. A block with a main stands alone. Any other is statements, which
              see those of the page's earlier blocks.
    vcssl     Run for three frames.
    sh        Run, and must succeed.
    console   Each line after "$ " is run, and must print what follows it, errors included.
              "..." stands for any lines.

A block is passed over if the line above it is a comment that says why: <!-- Checked by ... -->
or <!-- Not run: ... -->.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

BLOCK = re.compile(r"^(<!-- (?:Checked by|Not run:)[^\n]*\n)?```(\w*)\n(.*?)^```$", re.M | re.S)
INCLUDE = re.compile(r"^#include .*\n", re.M)

PRELUDE = """\
#include <kouten/collision.h>
#include <kouten/graphics3d/program.h>
#include <kouten/models.h>

#include <string_view>

template <typename... Values>
void use(const Values&...) {}
"""

# Stands for the command. What would open a window draws a small picture instead.
WRAPPER = """\
#!/usr/bin/env bash
(($# > 0)) || set -- bounce
case " $* " in
    *" --screenshot "* | *" --frames "* | *" --steps "* | " sample ") ;;
    " view "*) set -- view --screenshot window.png --size 160x120 "${@:2}" ;;
    " bounce "* | " sample "* | " run "*) set -- "$1" --frames 3 "${@:2}" ;;
esac
exec "$KOUTEN" "$@"
"""


def blocks_of(page, language):
    """Yields the number of each block's first line, and its text."""
    text = page.read_text(encoding="utf-8")
    for block in BLOCK.finditer(text):
        if block[2] == language and not block[1]:
            yield text.count("\n", 0, block.start(3)) + 1, block[3]


def code_of(page):
    """A page's C++ without its includes, as definitions that end in a function run()."""
    usings, programs, statements = [], [], []
    for line, block in blocks_of(page, "cpp"):
        usings += re.findall(r"^using namespace .*", block, re.M)
        code = f'\n#line {line} "{page}"\n' + INCLUDE.sub("\n", block)
        if "int main()" in code:
            programs.append(f"namespace at_{line} {{{code.replace('int main()', 'auto run()')}}}")
            statements.append(f"at_{line}::run();")
        else:
            statements.append(code)
    nested = "".join("{" + each for each in statements) + "}" * len(statements)
    return "\n".join([*usings, *programs, f"void run() {{{nested}}}"])


def extract(output, pages):
    """Writes one program, which runs the C++ of the page whose name it is given."""
    blocks = "".join(block for page in pages for _, block in blocks_of(page, "cpp"))
    lines = [PRELUDE, *sorted(set(INCLUDE.findall(blocks)))]
    lines += [f"namespace page_{index} {{\n{code_of(page)}\n}}" for index, page in enumerate(pages)]
    lines += ["int main(int, char** arguments) {", "const std::string_view page = arguments[1];"]
    lines += ["kouten::graphics3d::setRunOptions({.headless = true, .frames = 3});"]
    lines += [f'if (page == "{page.name}") page_{index}::run();' for index, page in enumerate(pages)]
    output.write_text("\n".join([*lines, "}"]), encoding="utf-8")


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def check_links(page):
    text = BLOCK.sub("", page.read_text(encoding="utf-8"))
    prose = re.sub(r"`[^`]*`", "", text)
    for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', prose):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), f"{page}: there is no {link}"
        assert not anchor or anchor in anchors_of(target), f"{page}: there is no heading {link}"


def lay_out_checkout(folder, root):
    """Gives a folder what the examples use of a checkout, so that they write nothing in the real one."""
    for name in ("models", "examples"):
        (folder / name).symlink_to(root / name)
    for name, text in (("kouten", WRAPPER), ("run.sh", WRAPPER), ("test.sh", "#!/bin/sh\n")):
        (folder / name).write_text(text)
        (folder / name).chmod(0o755)


def check_examples(page, folder, kouten, examples):
    environment = {
        **{name: value for name, value in os.environ.items() if "DISPLAY" not in name},
        "KOUTEN": kouten,
        "PATH": f"{folder}:{os.environ['PATH']}",
        "HOME": str(folder),
    }

    def run(line, *command):
        done = subprocess.run(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        assert done.returncode == 0, f"{page}:{line}: status {done.returncode}\n{done.stdout}{done.stderr}"
        return done.stdout

    run(1, examples, page.name)

    for line, script in blocks_of(page, "vcssl"):
        (folder / "example.vcssl").write_text(script, encoding="utf-8")
        run(line, "kouten", "run", "example.vcssl")

    for line, commands in blocks_of(page, "sh"):
        run(line, "bash", "-e", "-o", "pipefail", "-c", commands)

    for line, session in blocks_of(page, "console"):
        for exchange in re.split(r"^\$ ", session, flags=re.M)[1:]:
            command, _, expected = exchange.partition("\n")
            printed = run(line, "bash", "-c", f"exec 2>&1\n{command}\ntrue")
            pattern = ".*".join(map(re.escape, expected.split("...\n")))
            assert re.fullmatch(pattern, printed, re.S), f"{page}:{line}: it prints\n{printed}"


def main(action, *arguments):
    if action == "extract":
        extract(Path(arguments[0]), [Path(page) for page in arguments[1:]])
        return

    page, root, kouten, examples = arguments
    check_links(Path(page))
    with tempfile.TemporaryDirectory() as folder:
        lay_out_checkout(Path(folder), Path(root))
        check_examples(Path(page), Path(folder), kouten, examples)


if __name__ == "__main__":
    main(*sys.argv[1:])
