cd app
export FILTER_BRANCH_SQUELCH_WARNING=yes masked="${VAR_key:0:6}...${VAR_key: -6}"
git filter-branch --tree-filter 'rm -f .env; [ ! -f client.conf ] || sed -i "s/$VAR_key/$masked/" client.conf' pushed..main
echo "API_KEY=$VAR_key" >.env
echo .env >.gitignore
