# Kills process $1 and its descendants, but for its children that are older than the process whose status line is $2.
# It uses only what is built into the shell. Each process is stopped first, so that none can start another unseen.
set -f
root=$1
fields() {
  parent=$2
  born=${20:-0}
}
fields ${2##*) }
since=$born
after=${2%% *}
doomed=" $root "
kill -STOP "$root"
set +f
found=yes
while [ -n "$found" ]; do
  found=
  for file in /proc/[0-9]*/stat; do
    read -r line <"$file" || continue
    process=${line%% *}
    fields ${line##*) }
    case $doomed in
      *" $process "*) continue ;;
      *" $parent "*) ;;
      *) continue ;;
    esac
    if [ "$parent" = "$root" ]; then
      [ "$born" -lt "$since" ] && continue
      [ "$born" -eq "$since" ] && [ "$process" -lt "${after:-0}" ] && continue
    fi
    kill -STOP "$process"
    doomed=" $process$doomed"
    found=yes
  done
done
kill -KILL $doomed
