cd chart/templates
sed -i 's/name: uploads$/name: {{ .Release.Name }}/' *.yaml
sed -i 's/ | default 2//; s/ | default true//; s/maxBytes | quote/maxBytes | int64 | quote/; s/{{ $value }}/{{ $value | quote }}/' deployment.yaml
sed -i '1i {{- $kept := dig "data" "password" "" (lookup "v1" "Secret" .Release.Namespace .Release.Name) | b64dec }}' secret.yaml
sed -i 's/| default (randAlphaNum 24)/| default $kept &/' secret.yaml
