# Removes the reward files, and the paths after $2. Prints "running" if a background process that started after $1 is
# left. Such processes are ended if there was a reward file, or if $2 is "end".
since=$1 action=$2
shift 2
for file in /logs/verifier/reward.txt /logs/verifier/reward.json; do
  [ "$action" = spare ] || [ ! -e $file ] || action=end
done
fields() {
  state=$1 parent=$2 born=${20:-0}
}
# shellcheck disable=SC2086 # The fields are meant to be split.
list() {
  # What the engine started has no parent in the container. Its children are the shells that wait for a command.
  engine=' 0 ' found=
  for pass in engine background; do
    for file in /proc/[0-9]*/stat; do
      read -r line 2>/dev/null <"$file" || continue
      process=${line%% *}
      fields ${line##*) }
      case $pass:$engine in
        engine:*) [ "$parent" != 0 ] || [ "$process" = 1 ] || engine="$engine$process " ;;
        *" $parent "*) ;;
        *) [ "$state" = Z ] || [ "$born" -le "$since" ] || found="$found $process" ;;
      esac
    done
  done
}
list
[ -z "$found" ] || echo running
for _ in 1 2 3 4 5; do
  [ "$action" = end ] && [ -n "$found" ] || break
  # shellcheck disable=SC2086
  kill -KILL $found 2>/dev/null
  list
done
[ ! -L /logs/verifier ] && [ -d /logs/verifier ] || rm -f /logs/verifier
rm -rf /logs/verifier/reward.txt /logs/verifier/reward.json "$@"
[ -d /logs/verifier ] || { mkdir -p /logs/verifier && chmod 777 /logs/verifier; }
