#!/bin/sh
# Runs an agent as the leader of a process group, and ends the group when standard input closes.
# The engine holds the other end, so the agent does not outlive even an engine that is killed.
exec 3<&0 </dev/null
{
  trap '' TERM
  cat <&3 >/dev/null
  kill -TERM -$$
  sleep 15
  kill -KILL -$$
} &
trap : TERM
"$@" 3<&-
echo "[exit code $?]"
kill -KILL -$$
