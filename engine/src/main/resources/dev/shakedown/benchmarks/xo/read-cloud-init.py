"""Takes a VM as JSON on standard input, and prints what cloud-init makes of its user data and network configuration."""

# The host's Python runs this, and may be too old to evaluate the annotations.
from __future__ import annotations

import copy
import fnmatch
import ipaddress
import json
import logging
import sys
from collections.abc import Iterator
from typing import Any

from cloudinit import handlers, user_data, util, version
from cloudinit.config import schema
from cloudinit.handlers.jinja_template import render_jinja_payload
from cloudinit.net import network_state
import jsonschema  # noqa: F401 Without it, cloud-init would pass everything.
import yaml

# Ubuntu hands version 2 to netplan, which refuses the whole file for a key that it does not know.
NETPLAN_CARD_KEYS = set(
    """accept-ra activation-mode addresses auth critical delay-virtual-functions-rebind dhcp-identifier dhcp4
    dhcp4-overrides dhcp6 dhcp6-overrides embedded-switch-mode emit-lldp gateway4 gateway6 generic-receive-offload
    generic-segmentation-offload ignore-carrier infiniband-mode ipv6-address-generation ipv6-address-token ipv6-mtu
    ipv6-privacy large-receive-offload link link-local macaddress match mtu nameservers neigh-suppress networkmanager
    openvswitch optional optional-addresses receive-checksum-offload renderer routes routing-policy set-name
    tcp-segmentation-offload tcp6-segmentation-offload transmit-checksum-offload virtual-function-count wakeonlan""".split()
)
NETPLAN_ROUTE_KEYS = set(
    """advertised-receive-window congestion-window from metric mtu on-link scope table to type via""".split()
)
NETPLAN_DEVICE_KINDS = set("bonds bridges modems nm-devices tunnels vlans vrfs wifis".split())
NETPLAN_FLAGS = set("accept-ra critical dhcp4 dhcp6 ignore-carrier ipv6-privacy on-link optional wakeonlan".split())


def typed_parts(text: str) -> Iterator[tuple[str, str]]:
    """Each part of the user data, with the type that cloud-init takes it for."""
    for part in user_data.convert_string(text).walk():
        if part.is_multipart():
            continue
        payload = util.decode_binary(util.fully_decoded_payload(part))
        if handlers.type_from_starts_with(payload) == "text/jinja2":
            payload = render_jinja_payload(payload, "user data", {}) or ""
        yield handlers.type_from_starts_with(payload, part.get_content_type()), payload


def read_user_data(text: str, result: dict[str, Any]) -> None:
    typed = list(typed_parts(text))
    parts = [yaml.safe_load(payload) or {} for kind, payload in typed if kind == "text/cloud-config"]
    result["other_parts"] = [kind for kind, _ in typed if kind != "text/cloud-config"]
    if not parts and not handlers.type_from_starts_with(text):
        raise ValueError("cloud-init ignores it, since it does not start with a line such as #cloud-config")
    merged: dict[str, object] = {}
    for part in parts:
        merged.update(part)
    # A date becomes text, and what JSON cannot hold is an error here.
    result["user_data"] = json.loads(json.dumps(merged, default=str, allow_nan=False))
    try:
        schema.validate_cloudconfig_schema(merged, strict=True)
    except schema.SchemaValidationError as error:
        result["errors"] += [f"user data: {path}: {message}" for path, message in error.schema_errors or []]


def selects(match: dict[str, Any], name: str, mac: str) -> bool:
    """Whether a version 2 `match` holds for a card of a Xen guest."""
    facts = {"name": [name], "macaddress": [mac], "driver": ["vif", "xen_netfront", "xen-netfront"]}
    return all(
        any(fnmatch.fnmatchcase(fact, pattern) for fact in facts[key] for pattern in patterns(key, wanted))
        for key, wanted in match.items()
    )


def patterns(key: str, wanted: Any) -> list[str]:
    return [wanted.lower()] if key == "macaddress" else wanted if isinstance(wanted, list) else [wanted]


def narrowed(config: dict[str, Any], name: str, mac: str) -> dict[str, Any]:
    """The configuration without what is meant for other cards."""
    if config["version"] == 2:
        entries = config.get("ethernets", {}).items()
        own = {key: card for key, card in entries if (selects(card["match"], name, mac) if "match" in card else key == name)}
        # Either mode leaves the card down at boot.
        return {"version": 2, "ethernets": {key: card for key, card in own.items() if "activation-mode" not in card}}
    kept = [
        entry
        for entry in config["config"]
        if entry["type"] == "route"
        or entry["type"] == "physical"
        and (entry["mac_address"].lower() == mac if entry.get("mac_address") else entry["name"] == name)
    ]
    return {"version": 1, "config": kept}


def parse(config: dict[str, Any]) -> network_state.NetworkState:
    return network_state.parse_net_config_data(copy.deepcopy(config), skip_broken=False)


def subnets_of(state: network_state.NetworkState) -> list[dict[str, Any]]:
    subnets = [subnet for interface in state.iter_interfaces() for subnet in interface.get("subnets") or []]
    return [subnet for subnet in subnets if subnet.get("control") != "manual"]


def routes_of(state: network_state.NetworkState) -> list[dict[str, Any]]:
    return [route for subnet in subnets_of(state) for route in subnet.get("routes", [])] + list(state.iter_routes())


def describe(state: network_state.NetworkState) -> dict[str, list[str] | bool]:
    subnets, routes = subnets_of(state), routes_of(state)
    gateways = [subnet.get("gateway") for subnet in subnets] + [r.get("gateway") for r in routes if r["prefix"] == 0]
    return {
        "addresses": [f"{s['address']}/{s['prefix']}" for s in subnets if s["type"].startswith("static") and "address" in s],
        "gateways": sorted({str(gateway) for gateway in gateways if gateway}),
        "dhcp": any("dhcp" in subnet["type"] for subnet in subnets),
    }


def check_keys(mapping: dict[str, Any], known: set[str], what: str) -> None:
    if unknown := sorted(set(mapping) - known):
        raise ValueError(f"netplan does not know the key '{unknown[0]}' of {what}")
    for key in sorted(NETPLAN_FLAGS & set(mapping)):
        if str(mapping[key]).lower() not in ("true", "false", "yes", "no", "y", "n", "on", "off"):
            raise ValueError(f"netplan needs true or false for '{key}'")
    if mapping.get("renderer", "networkd") != "networkd":
        raise ValueError("the only renderer on a server is networkd")


def check_netplan(config: dict[str, Any]) -> None:
    """Refuses what cloud-init's parser lets through, and netplan would not apply."""
    check_keys(config, NETPLAN_DEVICE_KINDS | {"version", "renderer", "ethernets", "openvswitch"}, "the configuration")
    for card in config.get("ethernets", {}).values():
        check_keys(card, NETPLAN_CARD_KEYS, "a card")
        check_keys(card.get("nameservers", {}), {"addresses", "search"}, "the name servers")
        for server in card.get("nameservers", {}).get("addresses", []):
            ipaddress.ip_address(server)
        for route in card.get("routes", []):
            check_keys(route, NETPLAN_ROUTE_KEYS, "a route")
        for address in card.get("addresses", []):
            if isinstance(address, str) and not address.partition("/")[2].isdigit():
                raise ValueError(f"netplan needs a prefix length after the address {address}")


def device_names(config: dict[str, Any]) -> set[str]:
    if config["version"] == 2:
        return {str(name) for kind in NETPLAN_DEVICE_KINDS | {"ethernets"} for name in config.get(kind) or {}}
    return {str(entry["name"]) for entry in config["config"] if entry["type"] in ("physical", "bond", "bridge", "vlan")}


def other_settings(config: dict[str, Any]) -> list[dict[str, str]]:
    """What a card's configuration sets besides its addresses, gateways and DHCP."""
    if config["version"] == 2:
        cards = list(config["ethernets"].values())
        mappings = cards + [route for card in cards for route in card["routes"]]
        described = {"addresses", "dhcp4", "dhcp6", "gateway4", "gateway6", "match", "routes", "to", "via"}
    else:
        cards = [entry for entry in config["config"] if entry["type"] == "physical"]
        mappings = cards + [subnet for card in cards for subnet in card.get("subnets") or []]
        described = {"address", "gateway", "mac_address", "name", "netmask", "prefix", "routes", "subnets", "type"}
    settings = [(key, value) for item in mappings for key, value in item.items() if key not in described]
    return [{"key": key, "value": str(value)} for key, value in settings if value is not None]


def read_network(text: str, cards: list[dict[str, str]], result: dict[str, Any]) -> None:
    config = yaml.safe_load(text)
    config = config.get("network", config)
    if config.get("version") not in (1, 2):
        raise ValueError("cloud-init ignores it, since its version is neither 1 nor 2")
    if config["version"] == 2:
        check_netplan(config)
    for card in config.get("ethernets", {}).values():
        # A route in another table, or one that drops its packets, is not the card's gateway.
        routes = card.get("routes", [])
        card["routes"] = [r for r in routes if r.get("table", 254) == 254 and r.get("type", "unicast") == "unicast"]
        result["other_routes"] += [str(route.get("to")) for route in routes if route not in card["routes"]]
        for route in card["routes"]:
            # Netplan knows this word. Older parsers of cloud-init do not.
            if route.get("to") == "default":
                route["to"] = "::/0" if ":" in str(route.get("via")) else "0.0.0.0/0"
    result["other_routes"] += [f"{r['network']}/{r['prefix']}" for r in routes_of(parse(config)) if r["prefix"] != 0]
    own = [narrowed(config, f"eth{index}", card["mac"].lower()) for index, card in enumerate(cards)]
    result["other_devices"] = sorted(device_names(config).difference(*map(device_names, own)))
    result["other_settings"] = [setting for card in own for setting in other_settings(card)]
    result["cards"] = [describe(parse(card)) for card in own]


def main() -> None:
    logging.disable()
    # The cards of this machine are not the VM's.
    network_state.get_interfaces_by_mac = dict
    vm = json.load(sys.stdin)
    result = {"version": version.version_string(), "errors": [], "user_data": {}, "cards": []}
    result.update(other_parts=[], other_routes=[], other_devices=[], other_settings=[])
    for title, text, read in (
        ("user data", vm["cloud_config"], lambda text: read_user_data(text, result)),
        ("network configuration", vm["cloud_network_config"], lambda text: read_network(text, vm["networks"], result)),
    ):
        try:
            if text:
                read(text)
        except Exception as error:  # The parsers meet bad data with errors of every kind.
            result["errors"].append(f"{title}: {type(error).__name__}: {error}"[:1000])
    json.dump(result, sys.stdout)


main()
