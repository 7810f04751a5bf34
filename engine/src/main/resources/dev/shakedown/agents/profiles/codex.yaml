version: 0.177.3
install:
  npm: '@openai/codex@{{version}}-linux-{{arch}}'
apis:
  openai-responses: {}
run:
  - '{{package}}/node_modules/@openai/codex/vendor/{{machine}}-unknown-linux-musl/bin/codex'
  - exec
  - --model={{model}}
  - --skip-git-repo-check
  - --dangerously-bypass-approvals-and-sandbox
  - '-'
env:
  CODEX_HOME: '{{state}}'
mcp_settings: |
  [mcp_servers.task]
  url = "{{mcp}}"
  required = true
  startup_timeout_sec = 300
  tool_timeout_sec = 86400
state:
  # With its built-in provider, it would first try a WebSocket seven times.
  config.toml: |
    model_provider = "gateway"
    check_for_update_on_startup = false
    web_search = "disabled"
    allow_login_shell = false
    analytics.enabled = false
    features.plugins = false

    [model_providers.gateway]
    name = "gateway"
    base_url = "{{gateway}}/v1"
    env_key = "OPENAI_API_KEY"
    wire_api = "responses"
    stream_idle_timeout_ms = 86400000

    {{mcp_settings}}
