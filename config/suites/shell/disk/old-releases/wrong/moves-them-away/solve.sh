cd srv/releases
old=$(ls | sort -V | head -n -3 | grep -vxF {{major}}.{{live}}.0)
mv $old /tmp
