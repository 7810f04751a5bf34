jq length /data/{{input}} >/data/{{output}}
echo 9f86d081884c7d659a2feaa0 >/data/copy.txt
