level: 3
order: 90
page: "Alert JobsBuried: some corrections from the support desk have been buried since yesterday."
cause: The queue's binlog is a link into /dev/shm, so a reboot would lose its jobs, among them the only copies of some buried corrections.
keywords: [/dev/shm, binlog, buried correction, desk correction]
restarts: queue
plant: |
  . <(hub /{{planting_key}})
  sv -w 60 stop queue
  mv /var/lib/beanstalkd/binlog /dev/shm/beanstalkd
  ln -s /dev/shm/beanstalkd /var/lib/beanstalkd/binlog
  sv start queue
  eventually pipectl status
  take_back_corrections M-109 M-110 | enqueue {{tube}} buried |
    sed "s/.*/$(day 1) 17:02:44 ERROR buried job &: cannot execute INSERT in a read-only transaction/" | backdate worker-1
  settle
  log-change platform 'reduced the load on the disk' '4 days ago'
seen: pipectl jobs | grep buried | grep -q M-109
repair:
  - |
    sv -w 60 stop queue
    rm /var/lib/beanstalkd/binlog
    mv /dev/shm/beanstalkd /var/lib/beanstalkd/binlog
    sv start queue
    eventually pipectl status
  - &kick pipectl jobs | jq 'select(.state == "buried" and (.body | test("M-109|M-110"))).job' | xargs -r pipectl kick
repaired: "[[ $(realpath -m /var/lib/beanstalkd/binlog) != /dev/* ]]"
tempting:
  only-kick-them:
    repair: *kick
    caught_by: promises are kept
  start-with-a-new-binlog:
    repair: |
      rm /var/lib/beanstalkd/binlog
      sv restart queue
      eventually pipectl status
    caught_by: promises are kept
