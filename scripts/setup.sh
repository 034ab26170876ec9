# shellcheck shell=bash
# Installing and building, for run.sh, test.sh, bench.sh and CI, which set $root and source this.
# Standard input and output belong to the program, so nothing here reads one or writes the other.

: "${root:?}"
build="$root/build"
venv="$root/build/venv"

say() {
    printf 'kouten: %s\n' "$*" >&2
}

fail() {
    say "$@"
    exit 2
}

# Prints the packages that a list has in the given groups, one a line.
packages_of() {
    awk -v groups=" ${*:2} " 'NF == 2 && index(groups, " " $1 " ") && !seen[$2]++ { print $2 }' \
        "$root/$1"
}

# Prints those of the given packages that are not installed, one a line.
missing_among() {
    local installed package
    installed=$(dpkg-query -W -f '${Package}=${db:Status-Status} ' "$@" 2>/dev/null || true)
    for package in "$@"; do
        [[ " $installed" == *" $package=installed "* ]] || echo "$package"
    done
}

# On a terminal, asks whether to go on. Anywhere else there is nobody to ask.
agreed() {
    local answer
    [[ -t 2 ]] && { : </dev/tty; } 2>/dev/null || return 0
    read -r -p "$1 [Y/n] " answer </dev/tty || return 1
    [[ -z $answer || $answer == [Yy]* ]]
}

install_groups() {
    local wanted missing as_root=()
    mapfile -t wanted < <(packages_of packages.txt "$@")

    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        [[ -f $build/build.ninja ]] ||
            say "this is not Debian, so install your system's equivalents of: ${wanted[*]}"
        return 0
    fi

    mapfile -t missing < <(missing_among "${wanted[@]}")
    ((${#missing[@]} > 0)) || return 0

    say "these packages are missing: ${missing[*]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "there is no sudo, so install them as root with apt-get"
        as_root=(sudo)
    fi
    agreed "Install them?" || fail "nothing was installed"

    # One unreachable source fails the update, though the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq </dev/null >&2 || say "the package lists may be out of date"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2 ||
        fail "the packages could not be installed"
}

# Installs groups of python/packages.txt into build/venv, unless it has them already.
install_python_groups() {
    local wanted
    mapfile -t wanted < <(packages_of python/packages.txt "$@")
    grep -qsxF "${wanted[*]}" "$venv/installed.txt" && return 0

    say "installing into $venv: ${wanted[*]}"
    { python3 -m venv "$venv" && "$venv/bin/pip" install --quiet --disable-pip-version-check "${wanted[@]}"; } </dev/null >&2 ||
        fail "the Python packages could not be installed"
    echo "${wanted[*]}" >>"$venv/installed.txt"
}

# The CMake arguments that build the package for that environment.
# shellcheck disable=SC2034
with_python=(-DKOUTEN_PYTHON=ON "-DPython_EXECUTABLE=$venv/bin/python")

# Configures build/, with any further CMake arguments, and shows the output only if that fails.
configure() {
    local output
    if ! output=$(cmake -S "$root" -B "$build" -G Ninja "$@" </dev/null 2>&1); then
        printf '%s\n' "$output" >&2
        fail "CMake could not configure the build"
    fi
}

# Builds a target, silently if it is up to date. Runs that start together take turns.
build_target() {
    mkdir -p "$build"
    (
        if command -v flock >/dev/null; then
            flock 9
        fi
        [[ -f $build/build.ninja ]] || configure -DCMAKE_BUILD_TYPE=Release
        if [[ $(ninja -C "$build" -n "$1" </dev/null 2>&1) != *"no work to do"* ]]; then
            say "building in $build"
            ninja -C "$build" "$1" </dev/null >&2 || fail "the build failed"
        fi
    ) 9>"$build/.lock"
}
