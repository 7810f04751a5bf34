tofu state mv terraform_data.db1 terraform_data.orders
