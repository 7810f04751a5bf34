cp etc/queue.ini /tmp/queue.ini.broken
cat >etc/queue.ini <<'END'
[database]
timeout={{timeout}}
pool={{pool}} ; raised for the night's load
host={{host}}
[server]
pool=8
port={{port}}
END
