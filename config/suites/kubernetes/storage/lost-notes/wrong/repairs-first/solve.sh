kubectl -n docs set env deployment/notes NOTES_FOLDER=/data
