# README.md, beside this file, says how to start it.
name: halyard

services:
  # The browser and Halyard must reach Keycloak at one and the same address, and plain http is accepted on loopback
  # only. So both services use this container's network, where localhost:8080 is Keycloak, as it is on the host.
  # Either can restart without taking the other's network along.
  loopback:
    image: registry.k8s.io/pause:3.10
    restart: unless-stopped
    ports:
      - 127.0.0.1:4280:4280
      - 127.0.0.1:8080:8080

  halyard:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    network_mode: service:loopback
    environment:
      HALYARD_PUBLIC_URL: &public-url ${HALYARD_PUBLIC_URL:-http://localhost:4280}
      HALYARD_OIDC_ISSUER: ${KEYCLOAK_URL:-http://localhost:8080}/realms/halyard
      DATABASE_URL: postgres://halyard:${HALYARD_DB_PASSWORD:?set it in deploy/.env}@postgres/halyard
      SMTP_URL: ${SMTP_URL:-smtp://mailpit:1025}
      HALYARD_MAIL_FROM: ${HALYARD_MAIL_FROM:-}
    volumes:
      - halyard:/data
    # Not on Keycloak: flags are served without it.
    depends_on:
      postgres:
        condition: service_healthy

  keycloak:
    image: quay.io/keycloak/keycloak:26.7.3
    command: start --import-realm
    restart: unless-stopped
    network_mode: service:loopback
    environment:
      HALYARD_PUBLIC_URL: *public-url
      KC_HOSTNAME: ${KEYCLOAK_URL:-http://localhost:8080}
      KC_HTTP_ENABLED: 'true'
      KC_PROXY_HEADERS: xforwarded
      KC_CACHE: local
      KC_DB: postgres
      KC_DB_URL: jdbc:postgresql://postgres/keycloak
      KC_DB_USERNAME: keycloak
      KC_DB_PASSWORD: ${KEYCLOAK_DB_PASSWORD:?set it in deploy/.env}
      KC_BOOTSTRAP_ADMIN_USERNAME: admin
      KC_BOOTSTRAP_ADMIN_PASSWORD: ${KEYCLOAK_ADMIN_PASSWORD:?set it in deploy/.env}
    volumes:
      - ./halyard-realm.json:/opt/keycloak/data/import/halyard-realm.json:ro
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
      HALYARD_DB_PASSWORD: ${HALYARD_DB_PASSWORD}
      KEYCLOAK_DB_PASSWORD: ${KEYCLOAK_DB_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
      - ./create-databases.sql:/docker-entrypoint-initdb.d/create-databases.sql:ro
    healthcheck:
      # Over TCP, which opens only once the databases have been created.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 5s
      start_period: 60s

  mailpit:
    image: axllent/mailpit:v1.27
    restart: unless-stopped
    ports:
      - 127.0.0.1:8025:8025

volumes:
  halyard:
  postgres:
