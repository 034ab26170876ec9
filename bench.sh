#!/usr/bin/env bash
# Installs the benchmark's peers, builds kouten-bench, and runs it with the given arguments.
# The suite "python" is a program of its own.
set -euo pipefail

root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
# shellcheck source=scripts/setup.sh
source "$root/scripts/setup.sh"

install_groups run bench
if [[ ${1-} == python ]]; then
    install_python_groups test bench
    configure -DKOUTEN_BENCH=ON "${with_python[@]}"
    build_target kouten_python
    build_target kouten_bench_house
    PYTHONPATH="$build/python" exec "$venv/bin/python" "$root/bench/python_suite.py" \
        --house "$build/bench/house.obj" "${@:2}"
fi
configure -DKOUTEN_BENCH=ON
build_target kouten-bench
exec "$build/kouten-bench" "$@"
