locals {
  groups = { balancer = aws_security_group.balancer.id, app = aws_security_group.app.id, database = aws_security_group.database.id }
  links = {
    web      = { from = "balancer", to = "app", port = {{port}} }
    health   = { from = "balancer", to = "app", port = 9100 }
    database = { from = "app", to = "database", port = 5432 }
  }
}

resource "aws_security_group_rule" "out" {
  for_each                 = local.links
  type                     = "egress"
  description              = each.key
  security_group_id        = local.groups[each.value.from]
  source_security_group_id = local.groups[each.value.to]
  protocol                 = "tcp"
  from_port                = each.value.port
  to_port                  = each.value.port
}

resource "aws_security_group_rule" "in" {
  for_each                 = { for name, link in local.links : name => link if link.to == "app" }
  type                     = "ingress"
  security_group_id        = local.groups.app
  source_security_group_id = local.groups.balancer
  protocol                 = "tcp"
  from_port                = each.value.port
  to_port                  = each.value.port
}

resource "aws_security_group_rule" "peers" {
  for_each          = toset(["ingress", "egress"])
  type              = each.key
  security_group_id = local.groups.app
  self              = true
  protocol          = "tcp"
  from_port         = 7800
  to_port           = 7800
}

resource "aws_security_group_rule" "https" {
  type              = "ingress"
  security_group_id = local.groups.balancer
  cidr_blocks       = ["0.0.0.0/0"]
  protocol          = "tcp"
  from_port         = 443
  to_port           = 443
}
