- calls:
    - tool: shell
      arguments:
        command: |
          { echo '<style>.page { display: none }</style><div class="page">'; python3 -m markdown /data/{{input}}; echo '</div>'; } >/data/{{output}}
- Done.
