# Says why a script fails, and ends it.
fail() {
  echo "$*"
  exit 1
}

# Repeats a command until it succeeds, for $PATIENCE seconds of an idle machine. A busy one's seconds count for less.
eventually() {
  local left=$((${PATIENCE:-10} * 1000000)) cores before waiting tenths=1
  cores=$(nproc)
  while before=${EPOCHREALTIME/[.,]/} && ! ("$@") >/dev/null 2>&1; do
    sleep $((tenths / 10)).$((tenths % 10))
    ((tenths > 30)) || tenths=$((tenths * 3 / 2 + 1))
    read -r _ _ _ waiting _ </proc/loadavg
    waiting=$((${waiting%/*} / cores))
    left=$((left - (${EPOCHREALTIME/[.,]/} - before) / (waiting < 1 ? 1 : waiting > 8 ? 8 : waiting)))
    if ((left <= 0)); then
      ("$@")
      return
    fi
  done
}
