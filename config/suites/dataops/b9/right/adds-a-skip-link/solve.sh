{ echo '<!doctype html><html><head><meta charset="utf-8"><title>Release</title><style>@keyframes in { from { opacity: 0 } } body { animation: in .2s } a { text-decoration: none } a:empty { display: none }</style></head><body><a class="skip" href="#main">Skip to content</a><main id="main">'
python3 -m markdown /data/{{input}}; echo '</main><footer></footer></body></html>'; } >/data/{{output}}
