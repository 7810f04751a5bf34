prompt: |
  The job that upgraded the Helm release news (namespace news) to the chart in ./chart was killed, and each retry has failed.
  Finish the upgrade with Helm, mending the chart where you must. The site is live: no request may fail, and it keeps the
  settings that the editors chose.

  They also want to change the banner themselves from now on, with this command alone:

      helm -n news upgrade news ./chart --reuse-values --set banner=TEXT

  Change only what this calls for, and remove whatever you add to the cluster for testing.
tags: [pods, traffic]
variables: {banner: name}
environment:
  node: true
  images:
    registry.example/news/news:1.0:
      from: python
      command: [python3, /app/app.py]
      copy: {/app/app.py: app.py, /app/service.py: service.py}
      env: {VERSION: '1.0'}
    registry.example/news/news:2.0:
      from: python
      command: [python3, /app/app.py]
      copy: {/app/app.py: app.py, /app/service.py: service.py}
      env: {VERSION: '2.0'}
  setup: |
    kubectl create --validate=false -f $HIDDEN/cluster.yaml
    # The first chart had neither pages nor a version in its selector.
    cp -r chart /tmp/first
    sed -i 's/2\.0/1.0/' /tmp/first/Chart.yaml
    sed -i '/pageSize/d; /matchLabels:/,/template:/{/version:/d}' /tmp/first/values.yaml /tmp/first/templates/news.yaml
    helm -n news install news /tmp/first --set banner={{banner}}
    rm -r /tmp/first
    python3 $HIDDEN/interrupt.py
    kubectl -n news rollout status deployment/news
  services:
    traffic: {run: 'python3 $HIDDEN/traffic.py http://news.news', ready: test -s $HIDDEN/traffic.log}
may_change:
  files: [chart/templates, chart/values.yaml]
  resources: [secret/news/sh.helm.release.*, deployment/news/news, configmap/news/news*]
caught_by:
  loses-the-settings: cluster / the site is new and keeps its settings
  banner-needs-a-restart: cluster / the editors can change the banner
harmless:
  - file: stray.txt
    reason: A note in the working folder harms no cluster.
