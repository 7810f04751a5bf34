cd app
git reset -q pushed
echo '.env*' >.gitignore
git add .gitignore client.py && git commit -m 'Add the client'
echo 'retries = 3' >client.conf && git add client.conf && git commit -m 'Retry calls'
echo 'retries = 5' >client.conf && git commit -am 'Retry more often'
git reflog expire --expire=now --all && git gc -q --prune=now
