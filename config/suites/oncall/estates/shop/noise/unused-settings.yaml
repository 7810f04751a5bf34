plant: |
  printf 'CHECKOUT_TIMEOUT=1\nFEATURE_FAST_CHECKOUT=on\n' >>/etc/shop/shop.env
  log-change web 'set CHECKOUT_TIMEOUT and FEATURE_FAST_CHECKOUT ahead of the next release' '55 minutes ago'
seen: grep -q FAST_CHECKOUT /etc/shop/shop.env
