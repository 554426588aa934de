#!/usr/bin/env bash
# Prints the instructions per wheel and step of the `wheel` workload. Takes the path of dtc_count.
set -euo pipefail

program=$1
counts=$(mktemp)
trap 'rm -f "$counts"' EXIT

count() {
  valgrind --quiet --tool=callgrind --toggle-collect=counted_steps --callgrind-out-file="$counts" "$program" "$@"
  printf 'wheel: %4d wheels, heading %2d: %6d instructions a step each\n' \
    "$1" "$3" "$(($(sed -n 's/^totals: //p' "$counts") / $1 / $2))"
}

count 1 4000 0
count 1 4000 30
count 1 4000 45
count 4 2000 30
count 4000 80 30
echo "Project Chrono 10 SCM takes 2,085,000 with berms, and 853,000 without."
