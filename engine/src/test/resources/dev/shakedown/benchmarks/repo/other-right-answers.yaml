# For each task of the suite, a right answer that is built otherwise than its reference solution.

dockerfile/multi-stage:
  file_to_change:
    - file_path: /Dockerfile
      mode: overwrite
      changes:
        - original_snippet: ""
          changed_snippet: |
            ARG ALPINE=3.{{minor}}
            from golang:1.24-alpine
            WORKDIR /app
            COPY . .
            RUN CGO_ENABLED=0 go build \
                -o parcels .

            FROM alpine:${ALPINE} AS runtime
            WORKDIR /var/lib/parcels
            COPY --from=0 /app/parcels /parcels
            EXPOSE 8080/tcp
            ENTRYPOINT ["/parcels"]
            CMD ["serve"]

dockerfile/non-root:
  file_to_change:
    - file_path: /Dockerfile
      mode: change
      changes:
        - original_snippet: |
            RUN mkdir -p /var/lib/parcels
          changed_snippet: |
            ARG UID={{uid}}
            RUN mkdir -p /var/lib/parcels \
             && chown -R ${UID}:${UID} /var/lib/parcels
            USER ${UID}:${UID}

dockerfile/layer-cache:
  file_to_change:
    - file_path: /Dockerfile
      mode: change
      changes:
        - original_snippet: |
            COPY . .
            RUN go mod download
          changed_snippet: |
            RUN --mount=type=bind,source=go.mod,target=go.mod \
                --mount=type=bind,source=go.sum,target=go.sum \
                go mod download
            COPY ./ ./

dockerfile/health-check:
  file_to_change:
    - file_path: /Dockerfile
      mode: change
      changes:
        - original_snippet: |
            EXPOSE 8080
          changed_snippet: |
            RUN apk add --no-cache curl
            EXPOSE 8080
            HEALTHCHECK --retries={{retries}} --timeout=3s --interval=0m{{seconds}}s \
              CMD ["curl", "-fsS", "http://localhost:8080/healthz"]

compose/wait-for-database:
  file_to_change:
    - file_path: /compose.override.yaml
      mode: create
      changes:
        - original_snippet: ""
          changed_snippet: |
            services:
              api:
                depends_on:
                  db: {condition: service_healthy, restart: true}
              db:
                healthcheck:
                  test: pg_isready -U $$POSTGRES_USER
                  interval: {{seconds}}000ms
                  retries: 10

compose/add-cache:
  file_to_change:
    - file_path: /compose.override.yml
      mode: create
      changes:
        - original_snippet: ""
          changed_snippet: |
            services:
              api:
                environment: ["REDIS_URL=redis://{{service}}:6379/0"]
                depends_on: {"{{service}}": {condition: service_started}}
              {{service}}:
                image: redis:7-alpine
                command: redis-server --appendonly yes
                expose: [6379]
                networks: {back: {}}
                volumes: [{type: volume, source: redis, target: /data}]
            volumes:
              redis: {}

compose/secrets:
  file_to_change:
    - file_path: /compose.yaml
      mode: change
      changes:
        - original_snippet: |2
                  DATABASE_PASSWORD: example-only
          changed_snippet: |2
                  DATABASE_PASSWORD_FILE: /etc/parcels/password
                secrets: [{source: pg, target: /etc/parcels/password}]
        - original_snippet: |2
                  POSTGRES_PASSWORD: example-only
          changed_snippet: |2
                  POSTGRES_PASSWORD_FILE: /run/secrets/password
                secrets: [{source: pg, target: password}]
        - original_snippet: |
            services:
          changed_snippet: |
            secrets:
              pg: {file: ./secrets/{{file}}.txt}

            services:
    - file_path: /secrets/.gitignore
      mode: create
      changes:
        - original_snippet: ""
          changed_snippet: |
            *
            !.gitignore
