# A solution can also be a script, which runs as one call of the shell.
sed -i 's/^port.*/port={{port}}/' app.conf
