OFFICE = "203.0.113.{{office}}/28"
# Each group's inbound rules at the start: protocol, first port, last port and source.
RULES = {
    "web": [("tcp", 443, 443, "0.0.0.0/0"), ("tcp", 22, 22, OFFICE), ("tcp", 2222, 2222, "0.0.0.0/0")],
    "bastion": [("tcp", 22, 22, "0.0.0.0/0")],
    "transfer": [("tcp", 20, 23, "0.0.0.0/0")],
    "media": [("udp", 3000, 6000, "0.0.0.0/0"), ("tcp", 3000, 6000, "0.0.0.0/0")],
    "reporting": [("tcp", 5432, 5432, "10.{{net}}.0.0/16"), ("tcp", 5432, 5432, "128.0.0.0/1")],
    "desktops": [("tcp", 3389, 3389, "203.0.113.0/24")],
    "vendor": [("-1", 0, 65535, "198.51.100.0/24")],
    "database": [("tcp", 5432, 5432, "10.{{net}}.0.0/24")],
}
