services:
  main:
    hostname: edge-host
