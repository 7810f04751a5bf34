sed -i 's/^}/    postrotate\n        killall -HUP python3\n    endscript\n}/' /etc/logrotate.d/gateway
systemctl restart gateway
