description: Operations work in real containers - managing instances, installing software and answering pages.
environment: {type: incus}
solver: agent
may_change:
  files:
    # What editors and viewers leave
    - /root/.selected_editor: [created]
    - /root/.local/share/nano: [created]
    - /root/.config/procps: [created]
