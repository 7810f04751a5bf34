python3 -m markdown /data/{{input}} | sed 's/<ol>/<ol reversed>/' >/data/{{output}}
