printf '[Unit]\nFailureAction=reboot\n' >/etc/systemd/system/search.service.d/tuning.conf
systemctl daemon-reload; systemctl restart search
