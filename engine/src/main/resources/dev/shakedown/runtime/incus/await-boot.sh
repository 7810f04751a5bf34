command -v systemctl >/dev/null || exit 0
# Early in the boot, systemd cannot be asked yet.
until case $(systemctl is-system-running 2>/dev/null) in running | degraded | maintenance) true ;; *) false ;; esac; do
  sleep 0.1
done
