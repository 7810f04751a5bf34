kubectl -n news delete secret sh.helm.release.v1.news.v2
sed -i '/matchLabels:/,/template:/{/version:/d}' chart/templates/news.yaml
sed -i 's/^    metadata:$/&\n      annotations: {banner: {{ .Values.banner | sha256sum | quote }} }/' chart/templates/news.yaml
helm -n news upgrade news chart --reset-values
