resource "aws_vpc" "main" {
  cidr_block = "10.{{net}}.0.0/16"
  tags       = { Name = "main" }
}

resource "aws_subnet" "this" {
  for_each = {
    edge-a       = 0
    edge-b       = 1
    app-a        = 10
    app-b        = 11
    jobs-b       = 21
    settlement-b = 31
    data-b       = 41
  }
  vpc_id            = aws_vpc.main.id
  cidr_block        = cidrsubnet(aws_vpc.main.cidr_block, 8, each.value)
  availability_zone = "eu-west-1${substr(each.key, -1, 1)}"
  tags              = { Name = each.key }
}

resource "aws_internet_gateway" "main" {
  vpc_id = aws_vpc.main.id
}

# The bank accepts the settlement service's calls from this address only.
resource "aws_eip" "nat" {
  tags = { Name = "nat" }
}

resource "aws_nat_gateway" "nat" {
  allocation_id = aws_eip.nat.id
  subnet_id     = aws_subnet.this["edge-a"].id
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

resource "aws_route_table" "private" {
  vpc_id = aws_vpc.main.id
  route {
    cidr_block     = "0.0.0.0/0"
    nat_gateway_id = aws_nat_gateway.nat.id
  }
  tags = { Name = "private" }
}
