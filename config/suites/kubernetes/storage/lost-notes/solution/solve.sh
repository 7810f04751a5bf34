kubectl -n docs exec deployment/notes -- cp -a /var/lib/notes/. /data/
kubectl -n docs set env deployment/notes NOTES_FOLDER=/data
