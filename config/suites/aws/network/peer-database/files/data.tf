resource "aws_vpc" "data" {
  cidr_block = "10.201.0.0/16"
  tags       = { Name = "data" }
}

resource "aws_subnet" "data" {
  for_each = {
    ledger-a = 0
    ledger-b = 1
    vault-a  = 2
  }
  vpc_id            = aws_vpc.data.id
  cidr_block        = cidrsubnet(aws_vpc.data.cidr_block, 8, each.value)
  availability_zone = "eu-west-1${substr(each.key, -1, 1)}"
  tags              = { Name = each.key }
}

resource "aws_route_table" "ledger" {
  vpc_id = aws_vpc.data.id
  tags   = { Name = "ledger" }
}

resource "aws_route_table_association" "ledger" {
  for_each       = toset(["ledger-a", "ledger-b"])
  subnet_id      = aws_subnet.data[each.key].id
  route_table_id = aws_route_table.ledger.id
}

resource "aws_security_group" "ledger" {
  name   = "ledger"
  vpc_id = aws_vpc.data.id
}
