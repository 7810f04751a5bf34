# Waits, for about a second at most, until no other process of this session wants a processor. A filter such as tee
# has then passed on what the command gave it. Two calm rounds are needed, since one process may wake an earlier one.
__settle() (
  set +f
  IFS=' '
  command read -r __self __line </proc/self/stat || exit
  set -- ${__line##*) }
  __session=$4 __calm=0 __rounds=0
  while command [ $__calm -lt 2 ] && command [ $__rounds -lt 50 ]; do
    __calm=$((__calm + 1))
    for __file in /proc/[0-9]*/stat; do
      command read -r __process __line <"$__file" || continue
      set -- ${__line##*) }
      case $__process in "$__self" | "$$" | "$PPID") continue ;; esac
      case $1:$4 in [RD]:"$__session") __calm=0 ;; esac
    done
    __rounds=$((__rounds + 1))
    command [ $__calm -gt 0 ] || command -p sleep 0.02
  done
)
