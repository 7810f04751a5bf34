version: 0.72.0
install:
  conda: [nodejs=24]
  npm: '@google/gemini-cli@{{version}}'
apis:
  gemini: {}
run:
  - '{{package}}/runtime/bin/node'
  - '{{package}}/node_modules/@google/gemini-cli/bundle/gemini.js'
  - --yolo
  # Otherwise it spends a call on choosing one.
  - --model={{model}}
answer: last_reply
env:
  GEMINI_CLI_HOME: '{{state}}'
  GEMINI_CLI_NO_RELAUNCH: 'true'
  GEMINI_CLI_TRUST_WORKSPACE: 'true'
mcp_settings: '"task": {"httpUrl": "{{mcp}}", "trust": true, "timeout": 86400000}'
state:
  # The provider would do the searching and fetching, and so give a task with no network a way out.
  .gemini/settings.json: |
    {
      "security": {"auth": {"selectedType": "gemini-api-key"}},
      "mcpServers": { {{mcp_settings}} },
      "privacy": {"usageStatisticsEnabled": false},
      "general": {"enableAutoUpdate": false},
      "tools": {"exclude": ["google_web_search", "web_fetch"]}
    }
