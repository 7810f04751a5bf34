resource "aws_vpc" "main" {
  cidr_block = "10.{{net}}.0.0/16"
  tags       = { Name = "main" }
}

resource "aws_subnet" "this" {
  for_each = {
    public-a  = 0
    private-a = 10
    data-a    = 20
  }
  vpc_id            = aws_vpc.main.id
  cidr_block        = cidrsubnet(aws_vpc.main.cidr_block, 8, each.value)
  availability_zone = "eu-west-1${substr(each.key, -1, 1)}"
  tags              = { Name = each.key }
}

resource "aws_internet_gateway" "main" {
  vpc_id = aws_vpc.main.id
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
