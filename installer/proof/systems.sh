#!/usr/bin/env bash
# Runs clone.sh on each system that it knows, which covers all the drivers in docs/installing.md but NVIDIA's.

set -uo pipefail

failed=()
for system in debian12 debian13 other; do
    SYSTEM=$system "$(dirname "${BASH_SOURCE[0]}")/clone.sh" || failed+=("$system")
done
((${#failed[@]} == 0)) || { echo "Failed on: ${failed[*]}" >&2; exit 1; }
echo "Passed on all systems."
