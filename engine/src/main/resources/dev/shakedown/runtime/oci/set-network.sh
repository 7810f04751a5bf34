# Sets the packet filter to the rules $1, with the namespace's resolvers, and adds the lines $2 to its hosts file.
set -e
rules=$1
while read -r key address _ || [ -n "$key" ]; do
  case $key:$address in
    nameserver:*:*) ;;
    nameserver:*) rules="$rules
add element inet shakedown resolvers { $address }" ;;
  esac
done </etc/resolv.conf
nft "$rules"
printf '%s' "$2" >>/etc/hosts
