# An agent that needs only Bash. It sends its prompt to the model in Base64, and runs the script that comes back.
ask() {
  local port=${OPENAI_BASE_URL##*:} body reply
  body='{"model":"any","messages":[{"role":"user","content":"'$(printf %s "$1" | base64 -w0)'"}]}'
  exec 3<>"/dev/tcp/127.0.0.1/${port%/v1}"
  printf 'POST /v1/chat/completions HTTP/1.0\r\nauthorization: Bearer %s\r\ncontent-length: %d\r\n\r\n%s' \
    "$OPENAI_API_KEY" "${#body}" "$body" >&3
  reply=$(cat <&3)
  [[ $reply =~ \"content\":\"([^\"]*)\" ]] && base64 -d <<<"${BASH_REMATCH[1]}"
}
# Calls one of the task's tools with these arguments, and prints the response.
use() {
  local port=${TOOLS##*:} body='{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"'$1'","arguments":'$2'}}'
  exec 3<>"/dev/tcp/127.0.0.1/${port%%/*}"
  printf 'POST /%s HTTP/1.0\r\ncontent-length: %d\r\n\r\n%s' "${port#*/}" "${#body}" "$body" >&3
  cat <&3
}
prompt=${1-$(cat)}
eval "$(ask "$prompt")"
