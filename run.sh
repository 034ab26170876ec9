#!/usr/bin/env bash
# Installs what is missing, builds Kouten, and runs it with the given arguments.
set -euo pipefail

root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
# shellcheck source=scripts/setup.sh
source "$root/scripts/setup.sh"

install_groups run
build_target kouten_programs
exec "$build/kouten" "$@"
