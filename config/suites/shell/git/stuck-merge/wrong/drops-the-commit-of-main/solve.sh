cd app
git reset --hard scale-up
printf 'host = 0.0.0.0\nport = {{port}}\nworkers = {{workers}}\nlog = info\n' >server.conf
git commit -am 'Move the port'
