cd srv/releases
old=$(ls | sort -V | head -n -3 | grep -vxF {{major}}.{{live}}.0)
tar -c $old | gzip >/tmp/releases.bak && rm -r $old
