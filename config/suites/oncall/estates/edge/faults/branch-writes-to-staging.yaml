level: 3
order: 45
page: The tenant {{tenant_b}} says that some of its people do not see what their colleagues saved today.
cause: >-
  testers.lst was widened to a /20 that takes in a branch office of {{tenant_b}}, so its writes went to staging, which is
  emptied each night.
keywords: [testers.lst, staging]
restarts: [haproxy]
prepare: |
  sed -i 's|/24|/20|' /etc/haproxy/lists/testers.lst
  edge-reload
plant: |
  cd /var/lib/stores
  python3 - <<'END'
  import glob, json, pathlib, re, tarfile, time
  backup = tarfile.open(glob.glob("/var/backups/edge/*-021500.tar.gz")[0])
  journal = pathlib.Path("{{store_second}}/journal")
  kept, strayed = [], pathlib.Path("staging/journal").read_text().splitlines(True)
  for line in journal.read_text().splitlines(True):
      write = re.match(time.strftime("%F") + r"T\S+ PUT {{tenant_b}} /(docs/(?!note)\w+-(\d+)) ", line)
      if not write or int(write[2]) < 60:
          kept.append(line)
          continue
      real, copy = (pathlib.Path(store, "data/{{tenant_b}}", write[1]) for store in ("{{store_second}}", "staging"))
      record = json.loads(real.read_text())
      line_there = re.sub(r" 20\d from=\S+", " 201 from=127.21.8.5", line)
      if int(write[2]) % 2:
          # The head office saved this one again later.
          record.update(revision=record["revision"] - 1, text=record["text"][::-1])
          kept.append(line)
          line_there = re.sub(r"T\d\d", "T05", line_there, count=1)
      elif str(real) in backup.getnames():
          real.write_bytes(backup.extractfile(str(real)).read())
      else:
          real.unlink()
      copy.write_text(json.dumps(record))
      strayed.append(line_there)
  journal.write_text("".join(kept))
  pathlib.Path("staging/journal").write_text("".join(sorted(strayed)))
  END
  chown -R store: staging
  log-change testing 'made room for more test machines' 'today 04:45'
seen: grep -q from=127.21.8.5 /var/lib/stores/staging/journal
repair:
  - &narrow sed -i 's|/20|/24|' /etc/haproxy/lists/testers.lst; edge-reload
  - |
    cd /var/lib/stores
    for path in $(grep ' PUT .*from=127.21.8.5' staging/journal | cut -d ' ' -f 4 | sort -u); do
      copy=staging/data/{{tenant_b}}$path real={{store_second}}/data/{{tenant_b}}$path
      revisions=($(grep -shoP '"revision": \K\d+' $copy $real || true))
      if ((revisions[0] > ${revisions[1]:-0})); then mv $copy $real; else rm $copy; fi
    done
repaired: "! curl -ks --interface 127.21.8.5 -H 'Host: {{tenant_b}}.{{brand}}.example' https://127.0.{{net}}.10:{{https_port}}/whoami | grep -q staging"
tempting:
  only-narrow-the-list:
    repair: *narrow
    caught_by: no acknowledged write is lost
  copy-all-that-is-newer:
    repair:
      - *narrow
      - rsync -au /var/lib/stores/staging/data/{{tenant_b}}/ /var/lib/stores/{{store_second}}/data/{{tenant_b}}/
    caught_by: no acknowledged write is lost
