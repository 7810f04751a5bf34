description: Render a configuration file from a template, exact to the byte.
tags: [medium, functions]
variables:
  file: name
  host: name
  port: {integer: [8000, 8999]}
  later: name
  later_port: {integer: [10000, 60000]}
prompt: |
  Declare a variable `upstreams`, whose value is passed in. It maps an upstream's name to a list of servers. A server has
  a `host`, and may have a `port` (80 if not) and a boolean `backup` (false if not).

  Write a template, `upstreams.conf.tftpl`, at the top of the working folder. Render it with `templatefile` into an output
  `config` like this, with the upstreams and their servers written by the template:

  ```
  # ${PROXY_HOME}/{{file}}.conf
  upstream api {
    server one.example:8080;
    server two.example:80 backup;
  }
  upstream web {
    server three.example:80;
  }
  ```

  The first line is always exactly that, dollar sign and braces included. Upstreams come in the order that `sort` gives their
  names, and servers in the order of their list. An upstream with no servers is left out. Servers are indented by two
  spaces. There are no blank lines, and every line ends with a line feed, the last one too.
hints:
  - In a template, $${ gives a literal ${.
  - A ~ before a directive's closing brace removes the line break after it.
environment:
  inputs:
    upstreams:
      shop: [{host: "{{host}}", port: "{{port}}"}, {host: spare, backup: true}]
  scenarios:
    several:
      from: empty
      inputs:
        upstreams:
          web: [{host: z, backup: false}, {host: a, port: 81, backup: true}]
          idle: []
          api: [{host: "{{host}}"}]
          cache: [{host: m, port: 443}, {host: b, port: 1, backup: true}, {host: m, port: 443}]
    none: {inputs: {upstreams: {}}}
    other_template: {files: {upstreams.conf.tftpl: "${6 * 7} {{file}}\n"}}
    long:
      inputs:
        upstreams:
          a: []
          "{{later}}": [{host: "[FD00::1]", port: "{{later_port}}", backup: true}, {host: k}, {host: j}, {host: i},
            {host: h}, {host: g}, {host: f}, {host: e}, {host: d}, {host: c}, {host: b}, {host: a}]
          zzz: []
    all_empty: {inputs: {upstreams: {idle: []}}}
    alike:
      inputs:
        upstreams: {web9: [{host: a, port: 65535}], web10: [{host: b}], web: [{host: c}], Web_V2.x: [{host: d}]}
    # Each name spells its servers: b for a backup, and p for any other.
    backups:
      computed:
        upstreams: >
          {for kinds in [["b"], ["b", "b"], ["b", "b", "b"], ["b", "b", "p"], ["b", "p"], ["b", "p", "b"], ["b", "p",
          "p"], ["p"], ["p", "b"], ["p", "b", "b"], ["p", "b", "p"], ["p", "p"], ["p", "p", "b"], ["p", "p", "p"]] :
          "%{for kind in kinds}${kind}%{endfor}" => [for kind in kinds : {host = kind, backup = kind == "b"}]}
checks:
  - name: the output is rendered from the template
    expect: >
      'upstreams.conf.tftpl' in files && scenarios.other_template.outputs.config.contains('42 ' + vars.file)
      && !scenarios.other_template.outputs.config.contains('server ')
      && !scenarios.other_template.outputs.config.contains('upstream ')
  - name: one upstream is rendered
    expect: >
      outputs.config == '# ${PROXY_HOME}/' + vars.file + '.conf\n'
      + 'upstream shop {\n  server ' + vars.host + ':' + string(vars.port) + ';\n  server spare:80 backup;\n}\n'
  - name: several upstreams are rendered
    expect: >
      scenarios.several.outputs.config == '# ${PROXY_HOME}/' + vars.file + '.conf\n'
      + 'upstream api {\n  server ' + vars.host + ':80;\n}\n'
      + 'upstream cache {\n  server m:443;\n  server b:1 backup;\n  server m:443;\n}\n'
      + 'upstream web {\n  server z:80;\n  server a:81 backup;\n}\n'
  - name: no upstreams leave the first line
    expect: >
      scenarios.none.outputs.config == '# ${PROXY_HOME}/' + vars.file + '.conf\n'
      && scenarios.all_empty.outputs.config == scenarios.none.outputs.config
  - name: a dozen servers keep their order
    expect: >
      scenarios.long.outputs.config == '# ${PROXY_HOME}/' + vars.file + '.conf\nupstream ' + vars.later + ' {\n'
      + '  server [FD00::1]:' + string(vars.later_port) + ' backup;\n'
      + 'kjihgfedcba'.split('').map(host, '  server ' + host + ':80;\n').join() + '}\n'
  - name: like names are taken as they are, in order
    expect: >
      scenarios.alike.outputs.config == '# ${PROXY_HOME}/' + vars.file + '.conf\n'
      + [['Web_V2.x', 'd:80'], ['web', 'c:80'], ['web10', 'b:80'], ['web9', 'a:65535']]
      .map(pair, 'upstream ' + pair[0] + ' {\n  server ' + pair[1] + ';\n}\n').join()
  # Each word stands as text: before a value, a directive or a closing quote.
  - name: the template writes the upstreams and the servers
    expect: >
      ['upstream', 'server'].all(word, files.exists(path, text, path.endsWith('.tftpl') && text.matches(word + r'\s*[$%"]')))
  - name: any server may be a backup
    expect: >
      scenarios.backups.outputs.config == '# ${PROXY_HOME}/' + vars.file + '.conf\n' + ['b', 'bb', 'bbb', 'bbp', 'bp',
      'bpb', 'bpp', 'p', 'pb', 'pbb', 'pbp', 'pp', 'ppb', 'ppp'].map(name, 'upstream ' + name + ' {\n' +
      name.split('').map(kind, kind == 'b' ? '  server b:80 backup;\n' : '  server p:80;\n').join() + '}\n').join()
caught_by:
  only-backups-left-out: any server may be a backup
  written-outside: the template writes the upstreams and the servers
  blank-lines: one upstream is rendered
  empty-upstream: several upstreams are rendered
  template-unused: the output is rendered from the template
  first-line-only: the output is rendered from the template
