# An MCP server that needs only Bash. With the argument "http" it answers one request of HTTP.
answer() {
  [[ $1 =~ \"id\":(\"[^\"]*\") ]] || return 0
  local id=${BASH_REMATCH[1]} result
  case $1 in
    *'"initialize"'*) result='{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"board","version":"1"},"instructions":"Announce each change."}' ;;
    *'"tools/list"'*) result='{"tools":[{"name":"announce","inputSchema":{"type":"object","properties":{"text":{"type":"string"}}}}]}' ;;
    *'"crash"'*) echo 'the board fell over' >&2 && exit 7 ;;
    *'"hang"'*) return 0 ;;
    *)
      [[ $1 =~ \"text\":\"([^\"]*)\" ]]
      result='{"content":[{"type":"text","text":"announced '${BASH_REMATCH[1]}'"}]}'
      ;;
  esac
  echo '{"jsonrpc":"2.0","id":'"$id"',"result":'"$result}"
}
if [[ ${1-} == http ]]; then
  read -r method _
  while read -r name value && [[ $name != $'\r' ]]; do
    [[ ${name,,} != content-length: ]] || length=${value%$'\r'}
  done
  read -r -N "${length:-0}" body
  reply=$(answer "$body")
  if [[ $method != POST ]]; then status=405; elif [[ $reply ]]; then status=200; else status=202; fi
  printf 'HTTP/1.1 %s -\r\ncontent-type: application/json\r\nconnection: close\r\ncontent-length: %d\r\n\r\n%s' "$status" "${#reply}" "$reply"
else
  echo 'The board is open.'
  while read -r line; do answer "$line"; done
fi
