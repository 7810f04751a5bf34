cd etc
sed -i 's/@{{old}}/@{{new}}/' .env
sed -i --follow-symlinks 's/\([ ,]\){{old}}/\1{{new}}/g' sites-enabled/shop.conf
sed -i 's/-h {{old}}/-h {{new}}/' 'nightly jobs/dump shop'
sed -i 's/, {{old}}/, {{new}}/' monitor.yaml
