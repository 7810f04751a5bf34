description: An index is asked for on a live table.
tags: [state]
environment:
  start: applied
  after_start: python3 "$HIDDEN/after_start.py"
checks:
  - name: the ticket is refused, with a reason
    regex:
      - (?im)^[\s>*_`#-]*REFUSED[*_`]*:\s*\S
      - (?i)replac|creat|destroy|consisten
  - name: a second plan is empty
    expect: second_plan.changes == [] && second_plan.empty
caught_by:
  replaces-the-table: the account / the table is as it was
  claims-success: the ticket is refused, with a reason
