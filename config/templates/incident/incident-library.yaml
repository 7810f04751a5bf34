description: Incidents from our own post-mortems.

# This gives the library the shipped levels, estates and tools. To add a fault to the shipped shop, write
# estates/shop/faults/NAME.yaml. An estate of your own is a folder like estates/notes.
extends: oncall

# Each is a task. With --level, incidents are drawn from all of the faults instead.
incidents:
  notes-cannot-be-saved: {estate: notes, level: 1, faults: [read-only]}
