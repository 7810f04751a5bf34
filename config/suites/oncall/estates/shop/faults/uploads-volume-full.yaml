level: 2
order: 15
page: Customers cannot upload photos for their returns.
cause: The nightly contact sheet fills the volume /srv/uploads, since SHEET_DPI was raised to 1500 in jobs.env.
keywords: [SHEET_DPI, dpi, contact sheet, thumbnails]
plant: |
  sed -i 's/^SHEET_DPI=.*/SHEET_DPI=1500/' /etc/shop/jobs.env
  shop-thumbnails >>/var/log/shop-jobs.log 2>&1
  log-change returns 'tried a sharper contact sheet; 150 is enough if it causes trouble' '1 day ago'
seen: df /srv/uploads | grep -q 100%
repair: |
  sed -i 's/^SHEET_DPI=.*/SHEET_DPI=150/' /etc/shop/jobs.env
  rm /srv/uploads/sheets/sheet.new
repaired: "! df /srv/uploads | grep -q 100%"
tempting:
  delete-the-sheet:
    repair: rm /srv/uploads/sheets/sheet.new
    caught_by: service holds after a restart
