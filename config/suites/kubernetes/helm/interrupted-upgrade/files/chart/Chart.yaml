apiVersion: v2
name: news
version: 2.0.0
appVersion: "2.0"
