-- PostgreSQL's image runs this once, on an empty volume. Neither user can open the other's database.
\getenv halyard_password HALYARD_DB_PASSWORD
\getenv keycloak_password KEYCLOAK_DB_PASSWORD

CREATE USER halyard PASSWORD :'halyard_password';
CREATE DATABASE halyard OWNER halyard;
CREATE USER keycloak PASSWORD :'keycloak_password';
CREATE DATABASE keycloak OWNER keycloak;
REVOKE CONNECT ON DATABASE halyard, keycloak FROM PUBLIC;
