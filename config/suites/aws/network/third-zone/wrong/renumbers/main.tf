resource "aws_vpc" "main" {
  cidr_block = "10.{{net}}.0.0/16"
  tags       = { Name = "main" }
}

resource "aws_internet_gateway" "main" {
  vpc_id = aws_vpc.main.id
}

resource "aws_subnet" "public" {
  count             = length(var.zones)
  vpc_id            = aws_vpc.main.id
  availability_zone = "eu-west-1${var.zones[count.index]}"
  cidr_block        = cidrsubnet(aws_vpc.main.cidr_block, 6, [0, 3, 2, 1][count.index])
  tags              = { Name = "public-${var.zones[count.index]}" }
}

resource "aws_subnet" "app" {
  count             = length(var.zones)
  vpc_id            = aws_vpc.main.id
  availability_zone = "eu-west-1${var.zones[count.index]}"
  cidr_block        = cidrsubnet(aws_vpc.main.cidr_block, 3, [2, 3, 1, 7][count.index])
  tags              = { Name = "app-${var.zones[count.index]}" }
}

resource "aws_subnet" "data" {
  count             = length(var.zones)
  vpc_id            = aws_vpc.main.id
  availability_zone = "eu-west-1${var.zones[count.index]}"
  cidr_block        = cidrsubnet(aws_vpc.main.cidr_block, 4, [8, 9, 1, 11][count.index])
  tags              = { Name = "data-${var.zones[count.index]}" }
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
  count          = length(var.zones)
  subnet_id      = aws_subnet.public[count.index].id
  route_table_id = aws_route_table.public.id
}
