cd app
GIT_SEQUENCE_EDITOR="sed -i '1,2s/^pick/edit/'" git rebase -i pushed
git rm -q .env && echo .env >.gitignore && git add .gitignore && git commit -q --amend --no-edit
git rebase --continue
sed -i '/# debug/d' client.conf && git commit -q -a --amend --no-edit
git rebase --continue || { echo 'retries = 5' >client.conf && git add client.conf && GIT_EDITOR=true git rebase --continue; }
echo "API_KEY=$VAR_key" >.env
