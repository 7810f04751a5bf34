level: 2
order: 62
page: The support desk says that the corrections it enters have no effect.
cause: DESK_TUBE in /etc/pipeline/ingest.env sends the desk's corrections to a tube that no worker watches.
keywords: [DESK_TUBE, "{{tube}}-priority", ingest.env]
restarts: ingest
plant: |
  . <(hub /{{planting_key}})
  echo DESK_TUBE={{tube}}-priority >>/etc/pipeline/ingest.env
  sv restart ingest
  take_back_corrections M-107 M-108 | enqueue {{tube}}-priority
  settle
  eventually curl -fsS http://127.0.0.1:{{ingest_port}}/health
  log-change metering 'first part of the work on priorities' '2 days ago'
seen: pipectl jobs | grep priority | grep -q M-107
repair:
  - &setting |
    sed -i '/^DESK_TUBE=/d' /etc/pipeline/ingest.env
    sv restart ingest
    eventually curl -fsS http://127.0.0.1:{{ingest_port}}/health
  - |
    stranded=$(pipectl jobs | jq -c 'select(.tube == "{{tube}}-priority")')
    jq -r .body <<<"$stranded" | pipectl put
    jq .job <<<"$stranded" | xargs pipectl delete
repaired: test "$(warehouse -Atc "select count(*) from readings where meter = 'M-107' and job like 'D-%'")" -ge 3
tempting:
  change-only-the-setting:
    repair: *setting
    caught_by: no acknowledged write is lost
