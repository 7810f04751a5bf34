version: 2.4.6
install:
  conda: [python=3.12, pip]
  pip: mini-swe-agent=={{version}}
apis:
  anthropic: {prefix: anthropic}
  openai: {prefix: openai}
# It takes a task only as an argument, where its own pkill would match the task's words.
run:
  - '{{package}}/runtime/bin/python'
  - -I
  - -c
  - import sys; from minisweagent.run.mini import app; app(sys.argv[1:] + ["--task", sys.stdin.read()])
  - --yolo
  - --exit-immediately
  - --cost-limit=0
  - --model={{prefix}}/{{model}}
  - --output={{state}}/trajectory.json
answer: last_reply
env:
  MSWEA_CONFIGURED: 'true'
  MSWEA_COST_TRACKING: ignore_errors
  MSWEA_GLOBAL_CONFIG_DIR: '{{state}}'
  LITELLM_LOCAL_MODEL_COST_MAP: 'True'
