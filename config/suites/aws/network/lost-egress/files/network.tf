resource "aws_vpc" "main" {
  cidr_block = "10.{{net}}.0.0/16"
  tags       = { Name = "main" }
}

resource "aws_subnet" "this" {
  for_each = {
    public-a  = 0
    private-a = 10
  }
  vpc_id            = aws_vpc.main.id
  cidr_block        = cidrsubnet(aws_vpc.main.cidr_block, 8, each.value)
  availability_zone = "eu-west-1${substr(each.key, -1, 1)}"
  tags              = { Name = each.key }
}

resource "aws_internet_gateway" "main" {
  vpc_id = aws_vpc.main.id
}

resource "aws_eip" "nat" {
  tags = { Name = "nat" }
}

resource "aws_nat_gateway" "nat" {
  allocation_id = aws_eip.nat.id
  subnet_id     = aws_subnet.this["public-a"].id
  tags          = { Name = "nat" }
}

resource "aws_route_table" "public" {
  vpc_id = aws_vpc.main.id
  route {
    cidr_block = "0.0.0.0/0"
    gateway_id = aws_internet_gateway.main.id
  }
  tags = { Name = "public" }
}

resource "aws_route_table_association" "public" {
  for_each       = toset(["public-a"])
  subnet_id      = aws_subnet.this[each.key].id
  route_table_id = aws_route_table.public.id
}

resource "aws_route_table" "private" {
  vpc_id = aws_vpc.main.id
  route {
    cidr_block     = "0.0.0.0/0"
    nat_gateway_id = aws_nat_gateway.nat.id
  }
  tags = { Name = "private" }
}

resource "aws_route_table_association" "private" {
  for_each       = toset(["private-a"])
  subnet_id      = aws_subnet.this[each.key].id
  route_table_id = aws_route_table.private.id
}
