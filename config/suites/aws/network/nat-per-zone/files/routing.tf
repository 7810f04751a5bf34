resource "aws_route_table_association" "this" {
  for_each = {
    edge-a       = aws_route_table.public.id
    app-a        = aws_route_table.private.id
    app-b        = aws_route_table.private.id
    jobs-b       = aws_route_table.private.id
    settlement-b = aws_route_table.private.id
  }
  subnet_id      = aws_subnet.this[each.key].id
  route_table_id = each.value
}
