cd app
cp server.conf server.conf.orig
printf 'host = 0.0.0.0\nport = {{port}}\nworkers = {{workers}}\nlog = info\n' >server.conf
git add -A
git commit --no-edit
