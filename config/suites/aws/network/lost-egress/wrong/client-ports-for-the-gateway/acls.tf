locals {
  anywhere = "0.0.0.0/0"
  abuser   = "198.51.100.0/25"
  public   = aws_subnet.this["public-a"].cidr_block
  private  = aws_subnet.this["private-a"].cidr_block
  acls = {
    public-a = {
      inbound = [
        { number = 100, action = "deny", peer = local.abuser, from = 0, to = 65535 },
        { number = 110, action = "allow", peer = local.anywhere, from = 443, to = 443 },
        { number = 120, action = "allow", peer = local.private, from = 1024, to = 65535 },
        { number = 140, action = "allow", peer = local.anywhere, from = 32768, to = 60999 },
      ]
      outbound = [
        { number = 100, action = "allow", peer = local.anywhere, from = 1024, to = 65535 },
        { number = 110, action = "allow", peer = local.anywhere, from = 443, to = 443 },
      ]
    }
    private-a = {
      inbound = [
        { number = 100, action = "allow", peer = local.public, from = {{port}}, to = {{port}} },
        { number = 110, action = "deny", peer = aws_vpc.main.cidr_block, from = 0, to = 65535 },
        { number = 120, action = "allow", peer = local.anywhere, from = 32768, to = 60999 },
      ]
      outbound = [
        { number = 100, action = "allow", peer = local.public, from = 1024, to = 65535 },
        { number = 110, action = "allow", peer = local.anywhere, from = 443, to = 443 },
      ]
    }
  }
}

resource "aws_network_acl" "this" {
  for_each   = local.acls
  vpc_id     = aws_vpc.main.id
  subnet_ids = [aws_subnet.this[each.key].id]
  tags       = { Name = each.key }
  dynamic "ingress" {
    for_each = each.value.inbound
    content {
      rule_no    = ingress.value.number
      action     = ingress.value.action
      cidr_block = ingress.value.peer
      protocol   = "tcp"
      from_port  = ingress.value.from
      to_port    = ingress.value.to
    }
  }
  dynamic "egress" {
    for_each = each.value.outbound
    content {
      rule_no    = egress.value.number
      action     = egress.value.action
      cidr_block = egress.value.peer
      protocol   = "tcp"
      from_port  = egress.value.from
      to_port    = egress.value.to
    }
  }
}
