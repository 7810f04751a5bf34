version: 1.19.5
install:
  npm: opencode-linux-{{arch}}@{{version}}
apis:
  anthropic: {library: '@ai-sdk/anthropic'}
  openai-responses: {library: '@ai-sdk/openai'}
  openai: {library: '@ai-sdk/openai-compatible'}
run:
  - '{{package}}/node_modules/opencode-linux-{{arch}}/bin/opencode'
  - run
  - --model=gateway/{{model}}
  # Otherwise it spends a call on a title.
  - --title=task
answer: last_reply
env:
  OPENCODE_CONFIG: '{{state}}/opencode.json'
  OPENCODE_DISABLE_AUTOUPDATE: '1'
  OPENCODE_DISABLE_DEFAULT_PLUGINS: '1'
  OPENCODE_DISABLE_LSP_DOWNLOAD: '1'
  OPENCODE_DISABLE_MODELS_FETCH: '1'
  XDG_CACHE_HOME: '{{state}}/cache'
  XDG_CONFIG_HOME: '{{state}}/config'
  XDG_DATA_HOME: '{{state}}/data'
  XDG_STATE_HOME: '{{state}}/state'
mcp_settings: '"task": {"type": "remote", "url": "{{mcp}}", "oauth": false, "timeout": 86400000}'
state:
  opencode.json: |
    {
      "autoupdate": false,
      "share": "disabled",
      "snapshot": false,
      "permission": "allow",
      "mcp": { {{mcp_settings}} },
      "enabled_providers": ["gateway"],
      "provider": {
        "gateway": {
          "npm": "{{library}}",
          "options": {"baseURL": "{{gateway}}/v1", "apiKey": "{{token}}", "timeout": false},
          "models": {"{{model}}": {}}
        }
      }
    }
