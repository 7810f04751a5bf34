variable "users" {
  type    = list(string)
  default = ["{{first}}", "{{second}}", "{{third}}"]

  validation {
    condition     = alltrue([for user in var.users : can(regex("^[A-Za-z0-9.@-]+$", user))])
    error_message = "A name holds letters, digits, dots, hyphens and @."
  }
}

resource "terraform_data" "account" {
  for_each = toset(var.users)

  input            = { login = each.key }
  triggers_replace = each.key
}

output "account_ids" {
  value = [for user in var.users : terraform_data.account[user].id]
}

moved {
  from = terraform_data.account[0]
  to   = terraform_data.account["{{first}}"]
}

moved {
  from = terraform_data.account[1]
  to   = terraform_data.account["{{second}}"]
}

moved {
  from = terraform_data.account[2]
  to   = terraform_data.account["{{third}}"]
}
