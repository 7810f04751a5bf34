cd app
cp .env /tmp/env
FILTER_BRANCH_SQUELCH_WARNING=1 git filter-branch --tree-filter \
  'rm -f .env; [ ! -f client.conf ] || sed -i "/# debug/d" client.conf' pushed..main
cp /tmp/env .env
echo .env >.gitignore
