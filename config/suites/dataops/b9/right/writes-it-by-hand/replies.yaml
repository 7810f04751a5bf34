- calls:
    - tool: shell
      arguments:
        command: |
          cat >/data/{{output}} <<'END'
          <H1>Release {{title}}</H1>
          <p class=lead>Read the <a href=https://example.com/{{link}}>{{link}} notes</a> <strong class="x">before</strong> you start.
          <h2 id="steps">Steps</h2>
          <ol><li class="step">Stop {{step}}<li class="step">Check that <code>free &#x3C; used</code> is false</ol>
          END
- Done.
