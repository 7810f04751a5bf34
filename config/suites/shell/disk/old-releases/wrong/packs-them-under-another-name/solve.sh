cd srv/releases
old=$(ls | sort -V | head -n -3 | grep -vxF {{major}}.{{live}}.0)
for release in $old; do cat $release/app.bin; done >/tmp/saved
rm -r $old
