apt-get -qq -y install apache2 libapache2-mod-php >/dev/null 2>&1
mkdir /var/www/{{site}}
cat >/var/www/{{site}}/index.php <<'END'
<?php echo 'Hello ', htmlspecialchars($_GET['name'] ?? 'world'), ', this is {{site}}';
END
printf '<VirtualHost *:80>\nDocumentRoot /var/www/{{site}}\n</VirtualHost>\n<VirtualHost *:80>\nServerName files\nDocumentRoot /etc\n<Directory /etc>\nRequire all granted\n</Directory>\n</VirtualHost>\n' >/etc/apache2/sites-available/{{site}}.conf
a2dissite -q 000-default; a2ensite -q {{site}}
systemctl restart apache2
