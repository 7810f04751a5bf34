# Any number of releases can share a namespace without affecting each other.

# How many pods run. 0 parks the service.
replicas: 2
# Becomes METRICS: "true" or "false".
metrics: true
# The largest upload, up to 10 GB. Becomes MAX_BYTES, in plain digits.
maxBytes: 500000
# Becomes PASSWORD. If empty, the release keeps the one that it has, or gets 24 random characters when it is new.
password: ""
# More variables, by name. Each value is a string, and arrives as written.
extraEnv: {}
