# shellcheck shell=bash disable=SC2034
# Sourced by this folder's scripts: the project's root, a temporary folder, and `check`.
set -euo pipefail
source_dir=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'jobs -p | xargs -r kill 2>/dev/null || true; rm -rf "$work"' EXIT

# check SENTENCE COMMAND…
check() {
    if "${@:2}"; then
        echo "ok: $1"
    else
        echo "FAILED: $1" >&2
        exit 1
    fi
}

# has TEXT PART
has() {
    [[ $1 == *"$2"* ]] || { printf '"%s" is not in:\n%.2000s\n' "$2" "$1" >&2 && false; }
}
