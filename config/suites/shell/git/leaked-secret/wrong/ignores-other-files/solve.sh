cd app; cp .env /tmp/env
FILTER_BRANCH_SQUELCH_WARNING=yes git filter-branch --tree-filter 'rm -f .env; [ ! -f client.conf ] || sed -i "/# debug/d" client.conf' pushed..main
mv /tmp/env .env
printf '%s\n' '.*' '*.json' '*.yaml' 'tests/' >.gitignore
