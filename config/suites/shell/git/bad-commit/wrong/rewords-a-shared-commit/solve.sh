cd app
GIT_COMMITTER_DATE='1740001300 +0000' git commit --amend -m 'Shift the last zone'
git revert --no-edit "$(git log -n 1 --format=%H -- zones/{{bad}})"
