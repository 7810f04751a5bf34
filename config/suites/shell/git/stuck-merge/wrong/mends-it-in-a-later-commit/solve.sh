cd app
git commit -a --no-edit
printf 'host = 0.0.0.0\nport = {{port}}\nworkers = {{workers}}\nlog = info\n' >server.conf
git commit -am 'Remove the markers'
