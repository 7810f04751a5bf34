version: 2.1.358
install:
  npm: '@anthropic-ai/claude-code-linux-{{arch}}@{{version}}'
apis:
  anthropic: {}
run:
  - '{{package}}/node_modules/@anthropic-ai/claude-code-linux-{{arch}}/claude'
  - --print
  - --model={{model}}
  - --dangerously-skip-permissions
  - --no-session-persistence
  # The provider would do the search, and so give a task with no network a way out.
  - --disallowedTools=WebSearch
  - --mcp-config={{state}}/mcp.json
mcp_settings: '"task": {"type": "http", "url": "{{mcp}}"}'
state:
  mcp.json: '{"mcpServers": { {{mcp_settings}} }}'
env:
  CLAUDE_CONFIG_DIR: '{{state}}'
  CLAUDE_CODE_TMPDIR: '{{state}}'
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1'
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1'
  DISABLE_AUTOUPDATER: '1'
  # Without it, root may not skip the permissions.
  IS_SANDBOX: '1'
  # A call may wait in the gateway through a pause or an outage.
  API_TIMEOUT_MS: '86400000'
  # Its first call waits for the task's tools, and holds them all, as a model's does.
  ENABLE_TOOL_SEARCH: 'false'
  MCP_CONNECTION_NONBLOCKING: 'false'
  MCP_TIMEOUT: '300000'
  MCP_TOOL_TIMEOUT: '86400000'
