apiVersion: v2
name: service
version: 5.0.0
