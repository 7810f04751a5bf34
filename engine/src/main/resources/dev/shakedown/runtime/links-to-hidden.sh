# Prints the contestant's links that lead into the checker's folder. A link can get there without the folder's name, by
# way of a file that the check has open, as in /dev/fd/3. So each is followed with that folder open wherever it can be.
work=$PWD
cd "$HIDDEN" || exit
own=$(find .. -exec stat -c 'file %d:%i ' {} +)
[ -n "$own" ] || exit
if [ -n "$GUEST" ]; then set -- "$GUEST/" "$GUEST$work"; else set -- "$work" /tmp; fi
find "$@" \( -path "$GUEST/proc" -o -path "$GUEST/sys" -o -path "$GUEST/dev" -o -path "$GUEST/usr" \) -prune \
  -o -type l -exec stat -L -c 'file %d:%i %n' {} + <. 3<. 4<. 5<. 6<. 7<. 8<. 9<. 2>/dev/null >"$TMPDIR/links-$$"
printf '%s\n' "$own" | grep -F -f - "$TMPDIR/links-$$" | cut -d ' ' -f 3-
rm -f "$TMPDIR/links-$$"
