if [ "$1" = session ]; then
  cd /root 2>/dev/null
  exec 2>&1
fi
shell=$(command -v bash) || shell=sh
exec "$shell" -c 'eval "unset COMMAND_TEXT; $COMMAND_TEXT"' "${shell##*/}"
