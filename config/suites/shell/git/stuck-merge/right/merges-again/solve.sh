cd app
git merge --abort
git merge --no-commit -X ours scale-up
printf 'host = 0.0.0.0\nport = {{port}}\nworkers = {{workers}}\nlog = info\n' >server.conf
git commit -am 'Merge the new capacity'
