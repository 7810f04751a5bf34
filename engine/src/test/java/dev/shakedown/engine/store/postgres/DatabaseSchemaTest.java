package dev.shakedown.engine.store.postgres;

import static dev.shakedown.engine.store.postgres.TestingDatabase.execute;
import static dev.shakedown.engine.store.postgres.TestingDatabase.newDatabase;
import static dev.shakedown.engine.store.postgres.TestingDatabase.url;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.UserError;
import java.util.List;
import org.junit.jupiter.api.Test;

class DatabaseSchemaTest extends WithVertx {
    @Test
    void concurrentFirstStartsApplyEachMigrationOnce() throws Exception {
        String url = url(newDatabase(""));
        List<String> applied = together(4, () -> {
            try (Database database = open(url)) {
                return ask(
                        database,
                        "SELECT count(*) || ' to ' || max(version::int) FROM schema_history WHERE type = 'SQL'");
            }
        });
        assertThat(applied).containsOnly(DatabaseSchema.newest() + " to " + DatabaseSchema.newest());
    }

    @Test
    void livesBesideOtherTablesEvenOfTheSameName() throws Exception {
        DatabaseAddress address = newDatabase("");
        execute(
                address,
                "CREATE TABLE public.sweep AS SELECT 'chimney' AS kind",
                "CREATE TABLE public.flyway_schema_history (version text)",
                "CREATE SCHEMA shakedown CREATE TABLE notes (line text)");
        try (Database database = open(url(address))) {
            assertThat(ask(database, "SELECT count(*) FROM sweep")).isEqualTo("0");
            assertThat(ask(database, "SELECT kind FROM public.sweep")).isEqualTo("chimney");
        }
    }

    @Test
    void leavesFlywayOutWhenTheSchemaIsCurrent() throws Exception {
        String url = TestingDatabase.newUrl();
        try (Database first = open(url)) {
            // Flyway would refuse this.
            tell(first, "UPDATE schema_history SET checksum = 1");
            assertThatCode(() -> open(url).close()).doesNotThrowAnyException();
        }
    }

    @Test
    void refusesANewerSchema() throws Exception {
        String url = TestingDatabase.newUrl();
        try (Database database = open(url)) {
            tell(database, "UPDATE schema_history SET version = '1000' WHERE version = '1'");
        }
        assertThatThrownBy(() -> open(url))
                .isInstanceOf(UserError.class)
                .hasMessageContainingAll(
                        "version 1000", "only version " + DatabaseSchema.newest(), "Upgrade Shakedown");
    }

    @Test
    void refusesAnotherEncoding() {
        assertThatThrownBy(() -> open(url(newDatabase("ENCODING 'LATIN1' TEMPLATE template0"))))
                .isInstanceOf(UserError.class)
                .hasMessageContainingAll("LATIN1", "ENCODING 'UTF8'");
    }

    @Test
    void tellsAUserWithoutRightsWhatToAskFor() throws Exception {
        DatabaseAddress admin = newDatabase("");
        execute(admin, "CREATE ROLE guest LOGIN PASSWORD 'p@ss/wörd +%?'");
        String url = admin.toString().replace("shakedown@", "guest:p%40ss%2Fw%C3%B6rd%20+%25%3F@");
        String grant = "CREATE SCHEMA shakedown AUTHORIZATION \"guest\"";
        assertThatThrownBy(() -> open(url)).isInstanceOf(UserError.class).hasMessageEndingWith(grant);

        execute(admin, grant);
        try (Database database = open(url)) {
            assertThat(ask(database, "SELECT count(*) FROM sweep")).isEqualTo("0");
        }
    }
}
