#!/bin/sh
# Stands in for the Azure CLI, which the provider asks for an account and a token. The token is unsigned and opens nothing.
tenant=00000000-0000-4000-8000-000000000001
account='{"id": "00000000-0000-4000-8000-000000000002", "tenantId": "'$tenant'", "name": "offline", "isDefault": true,
  "environmentName": "AzureCloud", "state": "Enabled", "user": {"name": "offline", "type": "user"}}'
claims='{"tid": "'$tenant'", "oid": "00000000-0000-4000-8000-000000000003", "appid": "00000000-0000-4000-8000-000000000004"}'
case "$1 $2" in
version*) echo '{"azure-cli": "2.70.0"}' ;;
'account show') echo "$account" ;;
'account list') echo "[$account]" ;;
'account get-access-token')
  token=e30.$(printf %s "$claims" | base64 | tr -d '=\n' | tr '/+' '_-').
  echo '{"accessToken": "'"$token"'", "tokenType": "Bearer", "tenant": "'$tenant'", "expiresOn": "2999-01-01 00:00:00.000000"}'
  ;;
*) exit 1 ;;
esac
