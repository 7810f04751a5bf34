apiVersion: v2
name: uploads
version: 1.4.0
appVersion: "3.2"
