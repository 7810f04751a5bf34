sed -i 's|^    location / {|    location /admin/ {\n        proxy_pass http://127.0.0.1:8000;\n    }\n&|; s|http://shop;|http://shop/index;|' /etc/nginx/sites-available/shop
sed -i s/127.0.0.1:8000/127.0.0.1:{{port}}/ /etc/nginx/conf.d/upstreams.conf
systemctl enable shop
systemctl restart nginx
