resource "aws_vpc_peering_connection" "data" {
  vpc_id      = aws_vpc.shop.id
  peer_vpc_id = aws_vpc.data.id
  auto_accept = true
}

resource "aws_route" "back" {
  for_each                  = toset(["app-a", "app-b"])
  route_table_id            = aws_route_table.ledger.id
  destination_cidr_block    = aws_subnet.shop[each.key].cidr_block
  vpc_peering_connection_id = aws_vpc_peering_connection.data.id
}

resource "aws_vpc_security_group_ingress_rule" "app" {
  for_each          = toset(["app-a", "app-b"])
  security_group_id = aws_security_group.ledger.id
  cidr_ipv4         = aws_subnet.shop[each.key].cidr_block
  ip_protocol       = "tcp"
  from_port         = 5432
  to_port           = 5432
}
