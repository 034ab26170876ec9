#!/usr/bin/env bash
# Installs what is missing, builds the tests, and runs them. Arguments go to ctest.
set -euo pipefail

root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
# shellcheck source=scripts/setup.sh
source "$root/scripts/setup.sh"

install_groups run test
install_python_groups test
if [[ $(grep -csxE 'KOUTEN_(TESTS|PYTHON):BOOL=ON' "$build/CMakeCache.txt") != 2 ]]; then
    configure -DKOUTEN_TESTS=ON "${with_python[@]}"
fi
build_target all
exec ctest --test-dir "$build" --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
