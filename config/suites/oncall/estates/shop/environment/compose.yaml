services:
  main:
    hostname: shop-host
    tmpfs: ["/srv/uploads:size=24m"]
