# Wrong: the backup gets a new address too.
resource "terraform_data" "orders" {
  input = {
    name   = "{{database}}"
    engine = "postgres"
  }
}

resource "terraform_data" "orders_backup" {
  input = { database_id = terraform_data.orders.id }
}

output "database_id" {
  value = terraform_data.orders.id
}

moved {
  from = terraform_data.db1
  to   = terraform_data.orders
}

moved {
  from = terraform_data.backup
  to   = terraform_data.orders_backup
}
