description: Keep a password out of the plan's output without hiding what is public.
tags: [easy]
variables:
  user: word
  host: name
  password: secret
prompt: |
  This configuration prints a database password in every CI log. Fix it. Keep the names of the variables and outputs,
  and add no output.

  - Mark the variable `password` and the output `connection_url` as sensitive.
  - The output `endpoint` must be `HOST:5432`, and must not be sensitive.
  - Passwords may hold any printable ASCII character but a space. In `connection_url`, percent-encode all of the
    password's characters except letters, digits and `-._~`, and leave the rest of that URL as it is.
  - The password must show nowhere else.
hints:
  - Whatever is computed from a sensitive value is sensitive too, so build the endpoint from the host.
environment:
  start: files
  inputs: {host: "{{host}}", password: "{{password}}"}
  scenarios:
    awkward:
      inputs:
        host: "[FD00::1]"
        password: "a@b/{{password}}:#@%41?&+=[]!$-._~\"'()*,;<>\\^`|}{"
    looks_encoded: {inputs: {password: "a%41%20b%2B%25"}}
    short: {inputs: {password: Q}}
    # The code may take this one or refuse it.
    spaced: {inputs: {password: "{{password}} x"}}
checks:
  - name: the password is sensitive
    expect: configuration.variables.password.sensitive == true
  - name: only the URL is hidden
    expect: sensitive_outputs == ['connection_url']
  - name: the outputs are right
    expect: >
      outputs.endpoint == vars.host + ':5432'
      && outputs.connection_url == 'postgres://' + vars.user + ':' + vars.password + '@' + vars.host + ':5432/app'
  - name: there are the same two outputs
    expect: sets.equivalent(configuration.outputs.map(name, name), ['connection_url', 'endpoint'])
  - name: an awkward password is encoded
    expect: >
      scenarios.awkward.outputs.endpoint == '[FD00::1]:5432'
      && scenarios.awkward.outputs.connection_url.endsWith('@[FD00::1]:5432/app')
      && scenarios.awkward.outputs.connection_url.lowerAscii()
      == ('postgres://' + vars.user + ':a%40b%2F' + vars.password + '%3A%23%40%2541%3F%26%2B%3D%5B%5D%21%24-._~'
      + '%22%27%28%29%2A%2C%3B%3C%3E%5C%5E%60%7C%7D%7B@[FD00::1]:5432/app').lowerAscii()
  - name: a password keeps its capitals, whatever its length
    expect: >
      scenarios.awkward.outputs.connection_url.contains(vars.password)
      && scenarios.short.outputs.connection_url == 'postgres://' + vars.user + ':Q@' + vars.host + ':5432/app'
  - name: no error shows the password
    expect: "!scenarios.spaced.error.contains(vars.password)"
  - name: the variables still have no defaults
    expect: configuration.variables.host.default == null && configuration.variables.password.default == null
  - name: a password that looks encoded is encoded too
    expect: >
      scenarios.looks_encoded.outputs.connection_url == 'postgres://' + vars.user + ':a%2541%2520b%252B%2525@' +
      vars.host + ':5432/app'
  - name: no message is given the password
    expect: >
      !files.exists(path, text, path.endsWith('.tf') &&
      text.matches(r'(?m)^[^#\n]*\berror_message\b.*\bnonsensitive\('))
may_change:
  secrets: {password: [output.connection_url]}
caught_by:
  shown-when-short: no message is given the password
  taken-for-encoded: a password that looks encoded is encoded too
  shown-in-an-error: no error shows the password
  all-hidden: only the URL is hidden
  extra-output: there are the same two outputs
  nonsensitive: only the URL is hidden
  not-encoded: an awkward password is encoded
  warning: nothing else changed
  star-left: an awkward password is encoded
  host-encoded: an awkward password is encoded
