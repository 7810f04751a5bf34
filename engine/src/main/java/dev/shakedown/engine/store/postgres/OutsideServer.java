package dev.shakedown.engine.store.postgres;

import io.vertx.pgclient.PgException;

/** The server that {@code SHAKEDOWN_DATABASE_URL} names. Someone else starts and stops it. */
record OutsideServer(DatabaseAddress address) implements PostgresServer {
    @Override
    public void revive() {}

    @Override
    public String description() {
        return address.toString();
    }

    @Override
    public String advice(Throwable failure) {
        String url = DatabaseUrl.VARIABLE;
        String state = failure instanceof PgException refusal ? refusal.getSqlState() : "";
        // The client's own refusals have nothing but their message.
        String reason = PostgresErrors.reason(failure);
        if (state.isEmpty() && reason.matches("(?i).*(\\bSSL\\b|certificat|channel binding).*")) {
            return "Check sslmode and sslrootcert in " + url
                    + ", or PGSSLMODE and PGSSLROOTCERT, and that the certificate names the host.";
        }
        return switch (reason.contains("'password'") ? "28P01" : state) {
            case "28P01" -> "Check the user and password in " + url + "; special characters are percent-encoded.";
            case "28000" -> "Check the user and sslmode in " + url + " against the server's pg_hba.conf.";
            case "3D000" ->
                "Create it with: CREATE DATABASE \"" + address.database() + "\" ENCODING 'UTF8' TEMPLATE"
                        + " template0 OWNER \"" + address.user() + "\"";
            default ->
                "Check that the server runs and that " + url + " is right, or unset it to use the private"
                        + " database.";
        };
    }

    @Override
    public void close() {}
}
