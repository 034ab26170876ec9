"""Fails if a POSIX call or a compiler extension is outside the files that the manual lists for it.

Usage: check_portability.py PROJECT_ROOT
"""

import re
import sys
from pathlib import Path

PAGE = "docs/architecture.md"
HEADING = "## Porting to another system"
FOLDERS = "app collision core examples gpu graphics3d models python renderer".split()

COMMENT_OR_STRING = re.compile(r"""//.*|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)'""")
NOT_STANDARD = re.compile(
    r"""
    # The system's headers.
      \#\s*include\s*<(?:(?:sys|linux|arpa|netinet)/\w+|unistd|fcntl|poll|pthread|sched|semaphore
        |dlfcn|dirent|glob|iconv|langinfo|malloc|alloca|netdb|pwd|signal|spawn|strings|termios
        |execinfo|cxxabi|cpuid|\w*intrin|arm_neon)\.h>
    # Its functions, which are called as ::name, and what the standard headers let through.
    | (?<![\w>)])::[a-z_]+\(
    | (?<![\w.>])(?:posix_\w+|pthread_\w+|(?:localtime|gmtime|strerror|strtok)_r|(?:un)?setenv
        |strn?casecmp|strdup|memmem|fileno|fdopen|popen|fseeko|ftello|mk[od]?s?temp|realpath|isatty
        |sigaction|clock_gettime|nanosleep|usleep|sincos)\(
    | \b(?:ssize_t|off_t|pid_t|M_PI\w*|SIG(?:PIPE|HUP|QUIT|KILL|ALRM|CHLD|XCPU|XFSZ))\b
    # Extensions.
    | \b__(?!clang_analyzer__|VA_ARGS__|VA_OPT__)\w+ | \b(?:gnu|clang):: | \basm\b | \b_Pragma\b
    | \#\s*pragma\s+(?!once)\w+
    """,
    re.VERBOSE,
)


def listed_paths(root):
    """The files and folders in the first column of the section's table."""
    section = (root / PAGE).read_text().partition(HEADING)[2].partition("\n## ")[0]
    cells = re.findall(r"^\|([^|]*)\|", section, re.MULTILINE)
    return [root / name for name in re.findall(r"`([^`]+)`", "".join(cells))]


def uses_in(path):
    for number, line in enumerate(path.read_text().splitlines(), 1):
        for use in NOT_STANDARD.findall(COMMENT_OR_STRING.sub("", line)):
            yield number, use


def faults(root):
    listed = listed_paths(root)
    unused = set(listed)
    for folder in FOLDERS:
        for path in sorted((root / folder).rglob("*")):
            if path.suffix not in (".h", ".cpp"):
                continue
            entries = {path, path.parent}.intersection(listed)
            for number, use in uses_in(path):
                unused -= entries
                if not entries:
                    yield f"{path.relative_to(root)}:{number}: {use} belongs in core/src/platform/"

    for path in sorted(unused):
        yield f"{PAGE} lists {path.relative_to(root)}, which has nothing to port"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or 0)
