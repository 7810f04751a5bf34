package dev.shakedown.benchmarks.xo.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/** The one user of a server, and the tokens that were made for it. */
public final class XoAccount {
    private final String email;
    private final String password;
    private final Set<String> tokens = ConcurrentHashMap.newKeySet();

    public XoAccount(String email, String password) {
        this.email = email;
        this.password = password;
    }

    public String newToken() {
        String token = UUID.randomUUID().toString();
        tokens.add(token);
        return token;
    }

    public boolean accepts(String token) {
        return tokens.contains(token);
    }

    public boolean accepts(String givenEmail, String givenPassword) {
        return email.equals(givenEmail) && password.equals(givenPassword);
    }

    JsonNode describe() {
        return RpcJson.object(
                        "id", UUID.nameUUIDFromBytes(email.getBytes(UTF_8)).toString())
                .and("email", email)
                .and("permission", "admin")
                .and("groups", List.of())
                .and("preferences", Map.of());
    }
}
