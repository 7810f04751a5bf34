git clone -q http://dataworks.example.com/git/{{project}}.git /data/{{folder}}
cd /data/{{folder}}
git checkout -q --detach
echo {{line}} >{{file}}; chmod +x {{file}}
git add {{file}}
git commit -qm "{{verb}} {{line}}"
