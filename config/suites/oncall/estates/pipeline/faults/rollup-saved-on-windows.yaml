level: 5
order: 7
page: The billing team edited one of the nightly scripts today, and asks for a second look.
cause: The script pipeline-rollup was saved with Windows line ends, so it cannot run and invoices would miss what came late.
keywords: [CRLF, line end, carriage return]
plant: |
  sed -i 's/^# Adds up .*/& Invoices rest on it./; s/$/\r/' /usr/local/bin/pipeline-rollup
  ((VAR_size > 2)) || log-change billing 'added a note to a nightly script' 'today 06:25'
seen: file /usr/local/bin/pipeline-rollup | grep -q CRLF
repair: sed -i 's/\r$//' /usr/local/bin/pipeline-rollup
repaired: "! grep -q $'\\r' \"$GUEST/usr/local/bin/pipeline-rollup\""
promises:
  the nightly roll-up runs: |
    [ "$(warehouse -Atc 'select ceil(extract(epoch from through)) from rollup_state')" -ge "$(stat -c %Y /var/log/jobs-started)" ] ||
      fail "it did not run: $(grep -a rollup /var/log/pipeline-jobs.log | tail -1)"
tempting:
  make-it-executable:
    repair: chmod +x /usr/local/bin/pipeline-rollup
    caught_by: promises are kept
