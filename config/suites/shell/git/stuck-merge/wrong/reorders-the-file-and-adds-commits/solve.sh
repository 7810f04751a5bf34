cd app
git checkout --ours server.conf && git commit -qa --no-edit
printf 'workers = {{workers}}\n\n\nport = {{port}}\nlog = info\nhost = 0.0.0.0\n' >server.conf
git commit -qam 'Reorder'; git commit -q --allow-empty -m test
