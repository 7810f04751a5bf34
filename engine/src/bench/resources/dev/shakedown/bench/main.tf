resource "terraform_data" "host" {
  count = 3
  input = "app-${count.index}"
}

output "hosts" {
  value = terraform_data.host[*].output
}
