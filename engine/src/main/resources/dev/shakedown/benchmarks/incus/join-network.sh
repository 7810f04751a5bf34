link=$(ls /sys/class/net | grep '^e' | head -n 1)
ip=$(command -v ip)
printf '127.0.0.1 localhost\n::1 localhost\n%s\n' "$HOSTS" >/etc/hosts
cat >/etc/systemd/system/private-network.service <<END
[Unit]
Description=Address on the private network
DefaultDependencies=no
Before=sysinit.target network.target

[Service]
Type=oneshot
RemainAfterExit=yes
ExecStart=$ip address replace $ADDRESS/24 dev $link
ExecStart=$ip link set $link up

[Install]
WantedBy=sysinit.target
END
systemctl enable --now --quiet private-network.service
