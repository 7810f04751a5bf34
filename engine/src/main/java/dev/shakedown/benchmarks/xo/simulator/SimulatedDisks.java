package dev.shakedown.benchmarks.xo.simulator;

import dev.shakedown.benchmarks.xo.rpc.RpcError;
import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.RpcParameters;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Disks (VDI) and the drives (VBD) that join them to VMs. Storage is thin, so only a single disk can be too large. */
record SimulatedDisks(SimulatedWorld world) {
    private static final String CD_POSITION = "3";

    static RpcError full() {
        return RpcError.unmapped("SR_BACKEND_FAILURE_44(, There is insufficient space, )");
    }

    ObjectNode add(String id, String repository, String name, long size) {
        ObjectNode disk =
                RpcJson.object("name_label", name).and("name_description", "").and("tags", List.of());
        place(disk, repository, size);
        return world.add("VDI", id, disk);
    }

    ObjectNode attach(JsonNode vm, JsonNode disk, String position) {
        return world.add(
                "VBD",
                world.newId("VBD " + RpcJson.id(vm) + position),
                RpcJson.object("VM", RpcJson.id(vm))
                        .and("VDI", RpcJson.id(disk))
                        .and("position", position)
                        .and("device", "xvd" + (char) ('a' + Integer.parseInt(position) % 26))
                        .and("attached", RpcJson.isResident(vm))
                        .and("bootable", false)
                        .and("read_only", false)
                        .and("is_cd_drive", false));
    }

    ObjectNode create(JsonNode vm, String repository, String name, long size) {
        Set<String> taken = world.referring("VBD", "VM", vm).stream()
                .map(drive -> RpcJson.text(drive, "position"))
                .collect(Collectors.toSet());
        String position = IntStream.range(0, 255)
                .mapToObj(Integer::toString)
                .filter(free -> !taken.contains(free) && !free.equals(CD_POSITION))
                .findFirst()
                .orElseThrow(() -> RpcError.unmapped("no free device"));
        ObjectNode disk = add(world.newId("VDI " + RpcJson.id(vm) + position), repository, name, size);
        attach(vm, disk, position);
        return disk;
    }

    void copy(JsonNode template, JsonNode vm) {
        for (ObjectNode drive : world.referring("VBD", "VM", template)) {
            ObjectNode original = world.get("VDI", RpcJson.text(drive, "VDI"));
            ObjectNode copy = world.add("VDI", world.newId("copy for " + RpcJson.id(vm)), original.deepCopy());
            attach(vm, copy, RpcJson.text(drive, "position")).put("bootable", RpcJson.flag(drive, "bootable"));
        }
    }

    /** One disk of {@code vm.create}: it changes or drops the template's disk at that position, or else is new. */
    void provide(JsonNode vm, String position, RpcParameters wanted) {
        Optional<ObjectNode> inherited = drive(vm, position)
                .filter(drive -> !RpcJson.flag(drive, "is_cd_drive"))
                .map(drive -> world.get("VDI", RpcJson.text(drive, "VDI")));
        if (wanted.flag("destroy")) {
            inherited.ifPresent(this::delete);
            return;
        }
        String repository = wanted.text(wanted.has("SR") ? "SR" : "$SR");
        long size = wanted.number("size", 1);
        ObjectNode disk = inherited.orElseGet(() -> create(vm, repository, "", size));
        if (size < RpcJson.number(disk, "/size")) {
            throw RpcError.unmapped("Unable to update to a smaller VDI size for VDI with PBD userdevice: " + position
                    + ". Current size: " + RpcJson.number(disk, "/size") + ", new size: " + size);
        }
        place(disk, repository, size);
        rename(disk, wanted);
    }

    void set(ObjectNode disk, RpcParameters params) {
        rename(disk, params);
        if (params.has("size")) {
            long size = params.number("size", 1);
            if (size < RpcJson.number(disk, "/size")) {
                throw new RpcError(
                        10,
                        "cannot set new size (" + size + ") below the current size (" + RpcJson.number(disk, "/size")
                                + ")",
                        null);
            }
            place(disk, RpcJson.text(disk, "$SR"), size);
        }
    }

    void delete(JsonNode disk) {
        List<ObjectNode> drives = world.referring("VBD", "VDI", disk);
        if (drives.stream().anyMatch(drive -> RpcJson.flag(drive, "attached"))) {
            throw RpcError.unmapped("VDI_IN_USE(" + RpcJson.id(disk) + ", destroy)");
        }
        drives.forEach(world::remove);
        world.remove(disk);
    }

    void insert(JsonNode vm, String imageId) {
        ObjectNode image = world.get("VDI", imageId);
        drive(vm, CD_POSITION)
                .orElseGet(() -> attach(vm, image, CD_POSITION))
                .put("VDI", imageId)
                .put("is_cd_drive", true)
                .put("read_only", true);
    }

    void eject(JsonNode vm) {
        drive(vm, CD_POSITION).ifPresent(drive -> drive.remove("VDI"));
    }

    private Optional<ObjectNode> drive(JsonNode vm, String position) {
        return world.referring("VBD", "VM", vm).stream()
                .filter(drive -> RpcJson.text(drive, "position").equals(position))
                .findFirst();
    }

    private void place(ObjectNode disk, String repository, long size) {
        if (size > RpcJson.number(world.getListed("SR", repository), "/size")) {
            throw full();
        }
        disk.put("$SR", repository).put("size", size);
    }

    static void rename(ObjectNode object, RpcParameters params) {
        if (params.has("name_label")) {
            object.put("name_label", params.text("name_label"));
        }
        if (params.has("name_description")) {
            object.put("name_description", params.anyText("name_description"));
        }
    }
}
