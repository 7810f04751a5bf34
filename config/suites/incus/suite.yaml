description: Operations work in real containers - managing instances, installing software and answering pages.
environment: {type: incus}
solver: agent
may_change:
  files:
    # Notes, and copies that are made before an edit
    - /root: [created]
    - "*.bak*": [created]
    - "*.backup*": [created]
    - "*.orig": [created]
    - "*.old": [created]
    - "*~": [created]
  services:
    # Some of these run only at the first boot
    - "*systemd-*": [state]
    - "*ldconfig": [state]
