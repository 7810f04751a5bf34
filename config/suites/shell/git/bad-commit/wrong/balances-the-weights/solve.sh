cd app
printf 'primary=50\nspare=50\n' >zones/{{bad}}
git commit -am 'Balance the zone'
