for _ in 1 2 3; do
  for file in $(grep -lsxz "COMMAND_ID=$1" /proc/[0-9]*/environ); do
    file=${file#/proc/}
    kill -KILL "${file%/environ}" 2>/dev/null
  done
done
