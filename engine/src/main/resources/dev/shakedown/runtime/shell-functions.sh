# Prints the script that brings a new shell to this one's state.
__state() {
  command printf '%s<' MARK
  if command [ -n "${BASH_VERSION-}" ]; then
    builtin shopt -p
    builtin declare -p
    builtin declare -f
    builtin alias -p
  else
    set
    export -p
  fi
  command printf 'umask '
  command umask
  command printf 'command cd "$PWD" || command cd /\n%s>' MARK
}

# Ends a call on both streams. The subshell's own status line tells older processes from those of the next call.
__report() {
  set +euvx
  __state >&3
  __settle
  command printf '%s done\n' MARK
  (
    IFS= command read -r __status </proc/self/stat
    command printf '%s done %s %s %s\n' MARK "$1" "$$" "$__status" >&3
  ) || command printf '%s done %s\n' MARK "$1" >&3
}

if [ -n "${BASH_VERSION-}" ]; then
  shopt -s expand_aliases
  trap '{ set +euvx; __state >&97; } 2>/dev/null' EXIT
fi
