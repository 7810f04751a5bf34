# The model gets a root shell in a container that is built from environment/. It needs Docker or podman; see docs/containers.md.
# `shakedown validate` proves that solution/ passes, and that each in wrong/ fails.
prompt: |
  The service `reporter` writes its reports to /tmp, where they get lost. Have it write them to /srv/{{folder}} from now on.
  Its settings are in /etc/reporter.conf.

variables:
  folder: word

environment:
  type: container
  # Runs before the model starts. What it leaves in the background keeps running.
  setup: |
    mkdir -p /srv/{{folder}}
    reporter start

checks:
  - name: new reports arrive
    command: |
      rm -f /srv/{{folder}}/report
      timeout 5 sh -c 'until [ -s /srv/{{folder}}/report ]; do sleep 0.1; done'
  - name: the setting would survive a restart
    command: cat /etc/reporter.conf
    contains: /srv/{{folder}}
