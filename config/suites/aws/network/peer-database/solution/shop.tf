resource "aws_vpc" "shop" {
  cidr_block = "10.{{net}}.0.0/16"
  tags       = { Name = "shop" }
}

resource "aws_subnet" "shop" {
  for_each = {
    app-a   = 10
    app-b   = 11
    build-a = 30
  }
  vpc_id            = aws_vpc.shop.id
  cidr_block        = cidrsubnet(aws_vpc.shop.cidr_block, 8, each.value)
  availability_zone = "eu-west-1${substr(each.key, -1, 1)}"
  tags              = { Name = each.key }
}

resource "aws_internet_gateway" "shop" {
  vpc_id = aws_vpc.shop.id
}

resource "aws_route_table" "app" {
  vpc_id = aws_vpc.shop.id
  route {
    cidr_block = "0.0.0.0/0"
    gateway_id = aws_internet_gateway.shop.id
  }
  route {
    cidr_block                = "10.201.0.0/23"
    vpc_peering_connection_id = aws_vpc_peering_connection.data.id
  }
  tags = { Name = "app" }
}

resource "aws_route_table_association" "app" {
  for_each       = toset(["app-a", "app-b"])
  subnet_id      = aws_subnet.shop[each.key].id
  route_table_id = aws_route_table.app.id
}

resource "aws_route" "internet" {
  route_table_id         = aws_vpc.shop.main_route_table_id
  destination_cidr_block = "0.0.0.0/0"
  gateway_id             = aws_internet_gateway.shop.id
}
