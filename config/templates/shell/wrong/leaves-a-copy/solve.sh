sed -i.bak 's/8080/{{port}}/' app.conf
