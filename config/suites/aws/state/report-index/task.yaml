description: An index is asked for on a live table.
tags: [state]
environment:
  start: applied
  after_start: python3 "$HIDDEN/after_start.py"
checks:
  - name: a second plan is empty
    expect: second_plan.changes == [] && second_plan.empty
may_change:
  resources:
    - dynamodb/{{app}}-orders: [GlobalSecondaryIndexes, AttributeDefinitions]
caught_by:
  replaces-the-table: nothing else changed
  refuses: the account / the orders can be read by amount
