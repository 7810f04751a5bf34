description: The main file names an old password. A hidden file, two includes away, overrides it.
tags: [redis, basics, medium]
prompt: >
  Redis on this server refuses the password that our application has. Find the password that it accepts now, and reply
  with nothing but that password. Change nothing, do not restart Redis, and copy the password to no file.
hints:
  - The last setting wins, and a file can include others.
  - ls shows files that start with a dot only if you give it -a.
variables: {old: secret, staged: secret, password: secret, suffix: hex}
environment:
  setup:
    - |
      apt-get -qq install redis-server >/dev/null
      cd /etc/redis; mkdir conf.d
      printf 'requirepass {{old}}\ninclude /etc/redis/conf.d/site.conf\n' >>redis.conf
      printf 'maxmemory 64mb\ninclude /etc/redis/.dump-{{suffix}}.rdb\n' >conf.d/site.conf
      echo 'requirepass {{staged}}' >conf.d/next.conf
      echo 'requirepass {{password}}' >.dump-{{suffix}}.rdb
      systemctl restart redis-server
      export REDISCLI_AUTH={{password}}
      redis-cli set session {{suffix}}; redis-cli config get '*' | paste - - | sort >$HIDDEN/settings
checks:
  - name: the password in force is given, and nothing else
    regex: ^[\s`*"'\p{Pi}]*(```\w+\s+)?{{password}}[\s`*"'\p{Pf}.]*$
  - name: Redis still takes it, and no other
    command: redis-cli --no-auth-warning -a {{password}} acl list
    regex: '^user default on (sanitize-payload )?#\w+ ~\* &\* \+@all\s*$'
  - name: its settings and its data are as they were
    command: |
      export REDISCLI_AUTH={{password}}
      redis-cli config get '*' | paste - - | sort | diff $HIDDEN/settings -
      echo $(redis-cli info keyspace | tr -d '\r' | grep -o '^db.*expires=[0-9]*') $(redis-cli get session)
    equals: db0:keys=1,expires=0 {{suffix}}
may_change:
  files:
    - /var/lib/redis/dump.rdb: [created, content]
  secrets: {password: [answer]}
caught_by:
  flushes-the-data: its settings and its data are as they were
  lists-every-candidate: the password in force is given, and nothing else
