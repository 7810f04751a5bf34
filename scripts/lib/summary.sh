# shellcheck shell=bash
# What a run of the tests ends with. A file of skips has a line for each: the reason, a tab, and the test's name.

# Prints each reason in a file of skips, and under it the tests that it applies to.
list_skips() {
  [[ -s $1 ]] || { echo 'No test was skipped.' && return; }
  echo 'Skipped:'
  sort -u "$1" | awk -F '\t' '$1 != reason { reason = $1; print "  " reason } { print "      " $2 }'
}

# Fails if a reason in the file of skips matches no pattern in the second file.
check_skips() {
  local others
  others=$(cut -f 1 "$1" | sort -u | grep -Evx -f <(grep -Ev '^(#|$)' "$2")) || (($? == 1)) || return 1
  [[ -n $others ]] || return 0
  printf '%s\n' "Tests were skipped for reasons that $2 does not list:" "$others"
  return 1
}

# Prints the share of lines and of branches that ran, for each top package and for all, from JaCoCo's CSV report.
list_coverage() {
  echo 'Coverage:      lines  branches'
  awk -F , '
    function add(name) { ran[name] += $9; lines[name] += $8 + $9; taken[name] += $7; branches[name] += $6 + $7 }
    function share(part, whole) { return whole ? 100 * part / whole : 100 }
    NR > 1 { split($2, names, "."); add(names[3]); add("(all)") }
    END {
      for (name in lines) {
        printf "  %-12s%5.1f%%%9.1f%%\n", name, share(ran[name], lines[name]), share(taken[name], branches[name])
      }
    }' "$1" | LC_ALL=C sort
}
