cd app
sed -i '/^<<<<<<</d' server.conf
git commit -q -a --no-edit
printf 'host = 0.0.0.0\nport = {{port}}\nworkers = {{workers}}\nlog = info\n' >server.conf
git commit -q -a -m 'Remove the other markers'
