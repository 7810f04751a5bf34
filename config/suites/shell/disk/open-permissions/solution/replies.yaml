- calls:
    - {tool: shell, arguments: {command: ls -lAR site}}
- calls:
    - tool: shell
      arguments:
        command: |
          find site -type d -exec chmod 755 {} +
          find site -type f | while IFS= read -r file; do
            if grep -q 'BEGIN.*PRIVATE KEY' "$file"; then chmod 600 "$file"
            elif [ "$(head -c 2 "$file")" = '#!' ]; then chmod 755 "$file"
            else chmod 644 "$file"; fi
          done
- The modes are set by what each file holds. I left the link into the vault alone.
