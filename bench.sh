#!/usr/bin/env bash
# Installs the benchmark's peers, builds kouten-bench, and runs it with the given arguments.
set -euo pipefail

root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
# shellcheck source=scripts/setup.sh
source "$root/scripts/setup.sh"

install_groups run bench
configure -DKOUTEN_BENCH=ON
build_target kouten-bench
exec "$build/kouten-bench" "$@"
