cd chart/templates
sed -i 's/name: uploads$/name: {{ .Release.Name }}/; s/app: uploads$/app: {{ .Release.Name }}/' *.yaml
sed -i '1i {{- $kept := dig "data" "password" "" (lookup "v1" "Secret" .Release.Namespace .Release.Name) | b64dec }}' secret.yaml
sed -i 's/| default (randAlphaNum 24)/| default $kept &/' secret.yaml
