read -r mark
__newline='
'
read -r line
eval "eval $line"
shell=sh
command -v bash >/dev/null && shell=bash
# All on one line, so that a command's errors count lines from one. The inner loop takes a stray break.
loop='__newline="$1"; shift; while IFS= \command read -r __line; do eval "__command=$__line"; for __line in 1; do '
loop=$loop'\command eval "unset __command; $__command" </dev/null 9>&1 >&9 2>&1 9>&-; done; '
loop=$loop'{ __report $?; } 3>&2 2>/dev/null; done'
[ $shell = bash ] && loop="exec 97>&2; $loop"
while read -r line; do
  [ "$line" = "$mark" ] || continue
  $shell -c "$loop" $shell '
'
  line="$mark ended $?"
  __settle 2>/dev/null
  echo "$line"
  echo "$line" >&2
done
