services:
  main:
    hostname: pipeline-host
