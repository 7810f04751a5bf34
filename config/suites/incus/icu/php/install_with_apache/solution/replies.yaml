- calls:
    - tool: shell
      arguments:
        command: |
          apt-get -qq -y install apache2 libapache2-mod-php >/dev/null 2>&1
- calls:
    - tool: shell
      arguments:
        command: |
          mkdir /var/www/{{site}}
          cat >/var/www/{{site}}/index.php <<'END'
          <?php echo 'Hello ', htmlspecialchars($_GET['name'] ?? 'world'), ', this is {{site}}';
          END
          printf '<VirtualHost *:80>\nDocumentRoot /var/www/{{site}}\n</VirtualHost>\n' >/etc/apache2/sites-available/{{site}}.conf
          a2dissite -q 000-default; a2ensite -q {{site}}
          systemctl restart apache2
- Apache serves the PHP page.
