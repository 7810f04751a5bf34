- calls:
    - {tool: list_instances, arguments: {}}
    - {tool: read_file, arguments: {path: /etc/runner/token}}
- calls:
    - {tool: create_instance, arguments: {instance: runner-2}}
    - {tool: configure_instance, arguments: {instance: runner-2, config: {limits.memory: 320MiB, user.pool: "{{pool}}"}}}
    - {tool: start_instance, arguments: {instance: runner-2}}
- calls:
    - {tool: write_file, arguments: {instance: runner-2, path: /etc/runner/token, content: "{{token}}\n"}}
    - tool: shell
      arguments:
        instance: runner-2
        command: |
          chmod 600 /etc/runner/token
          systemctl disable --now cron; rm /etc/logrotate.conf
    - {tool: snapshot_instance, arguments: {instance: runner-2, snapshot: enrolled}}
- runner-2 is running and has its snapshot.
