cd srv/releases
old=$(ls | sort -V | head -n -3 | grep -vxF {{major}}.{{live}}.0)
rm -r $old *.1?.0/uploads
