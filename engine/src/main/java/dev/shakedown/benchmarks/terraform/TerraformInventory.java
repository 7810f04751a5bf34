package dev.shakedown.benchmarks.terraform;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.spi.Inventory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lists a state's resources, data sources and outputs. */
final class TerraformInventory {
    private TerraformInventory() {}

    /** @param platform objects that the platform lists itself, which stand in for all resources of its {@code types} */
    static List<Inventory.Item> items(
            TerraformState state, PlannedChanges applied, List<Inventory.Item> platform, Set<String> types) {
        // Many providers give a replacement the id that the old resource had.
        Set<String> destroyed = applied.changes().stream()
                .filter(change -> Set.of("replace", "delete").contains(change.action()))
                .map(PlannedChanges.Change::address)
                .collect(Collectors.toSet());
        List<Inventory.Item> items = new ArrayList<>(platform);
        for (TerraformState.Resource resource : state.resources()) {
            Map<String, @Nullable Object> fields = new TreeMap<>(resource.values());
            Object id = fields.remove("id");
            if (resource.mode().equals("data")) {
                items.add(new Inventory.Item(Inventory.Kind.PLACE, resource.address(), null, fields));
            } else if (!types.contains(resource.type())) {
                String identity = resource.type() + " " + requireNonNullElse(id, resource.address())
                        + (destroyed.contains(resource.address()) ? " again" : "");
                items.add(new Inventory.Item(Inventory.Kind.RESOURCE, resource.address(), identity, fields));
            }
        }
        state.outputs()
                .forEach((name, value) -> items.add(new Inventory.Item(
                        Inventory.Kind.PLACE, "output." + name, null, Collections.singletonMap("value", value))));
        return items;
    }
}
