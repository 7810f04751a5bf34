kubectl -n docs exec deployment/notes -- cp -a /var/lib/notes/. /data/
