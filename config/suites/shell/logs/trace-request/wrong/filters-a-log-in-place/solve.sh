sed -i '/: ok$/d' log/db-proxy.log
echo {{cluster}}-db-{{node}} >cause.txt
