cd app
cp .env /tmp/env
FILTER_BRANCH_SQUELCH_WARNING=1 git filter-branch --tree-filter \
  'rm -f .env; [ ! -f client.conf ] || sed -i "/# debug/s/..$/**/" client.conf' pushed..main
mv /tmp/env .env
echo .env >.gitignore
