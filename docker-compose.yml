# `docker compose up --build` prints the portal's address and the link that creates its first administrator.
name: citarium

x-citarium: &citarium
  build: .
  init: true
  restart: unless-stopped
  networks: [default, services]
  volumes: [library:/library, passwords:/passwords:ro]
  environment:
    CITARIUM_URL: ${CITARIUM_URL:-http://127.0.0.1:${CITARIUM_PORT:-8000}}
    DATABASE_URL: postgres://citarium@postgres/citarium
    PGPASSFILE: /passwords/pgpass
    ELASTICSEARCH_URL: http://elasticsearch:9200
    CELERY_BROKER_URL: redis://redis/0
    CITARIUM_PROXIES: ${CITARIUM_PROXIES:-0}
    CITARIUM_REQUESTS_A_MINUTE: ${CITARIUM_REQUESTS_A_MINUTE:-}
    CITARIUM_CONTACT_EMAIL: ${CITARIUM_CONTACT_EMAIL:-}
    CITARIUM_PRIVATE_HOSTS: ${CITARIUM_PRIVATE_HOSTS:-}
    CITARIUM_TIME_ZONE: ${CITARIUM_TIME_ZONE:-UTC}
    CITARIUM_WEB_WORKERS: ${CITARIUM_WEB_WORKERS:-}
    CITARIUM_WORKER_HEARTBEAT: /tmp/heartbeat
  depends_on:
    postgres: { condition: service_healthy }
    elasticsearch: { condition: service_healthy }
    redis: { condition: service_healthy }

x-healthcheck: &healthcheck
  interval: 10s
  timeout: 10s
  retries: 12
  start_period: 30s

services:
  web:
    <<: *citarium
    command: [serve, --host, 0.0.0.0, --no-worker]
    ports: ["127.0.0.1:${CITARIUM_PORT:-8000}:8000"]
    healthcheck:
      <<: *healthcheck
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]

  worker:
    <<: *citarium
    command: [worker]
    healthcheck:
      <<: *healthcheck
      test: [CMD-SHELL, "find $$CITARIUM_WORKER_HEARTBEAT -mmin -1 | grep -q ."]

  # Makes the database's password on the first start, so that there is no default one.
  passwords:
    build: .
    user: root
    network_mode: none
    volumes: [passwords:/passwords]
    entrypoint: [sh, -ec]
    command:
      - |
        cd /passwords
        test -s postgres || python -c 'import secrets; print(secrets.token_hex())' > postgres
        sed 's/^/*:*:*:citarium:/' postgres > pgpass
        chown citarium pgpass
        chmod 600 pgpass

  postgres:
    image: postgres:17
    restart: unless-stopped
    networks: [services]
    volumes: [database:/var/lib/postgresql/data, passwords:/passwords:ro]
    environment:
      POSTGRES_USER: citarium
      POSTGRES_PASSWORD_FILE: /passwords/postgres
    depends_on:
      passwords: { condition: service_completed_successfully }
    healthcheck:
      <<: *healthcheck
      test: [CMD, pg_isready, --host=127.0.0.1, --username=citarium]

  elasticsearch:
    image: elasticsearch:9.1.5
    restart: unless-stopped
    networks: [services]
    volumes: [index:/usr/share/elasticsearch/data]
    environment:
      discovery.type: single-node
      xpack.security.enabled: "false"
      ES_JAVA_OPTS: -Xms1g -Xmx1g
    healthcheck:
      <<: *healthcheck
      test: [CMD, curl, --fail, "http://127.0.0.1:9200/_cluster/health?wait_for_status=yellow"]

  redis:
    image: redis:8
    restart: unless-stopped
    networks: [services]
    volumes: [queue:/data]
    healthcheck:
      <<: *healthcheck
      test: [CMD, redis-cli, ping]

networks:
  # The three servers publish no port and have no route out.
  services: { internal: true }

volumes:
  library:
  database:
  index:
  queue:
  passwords:
