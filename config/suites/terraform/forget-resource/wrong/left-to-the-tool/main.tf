# Wrong: OpenTofu forgets the archive, and Terraform destroys it.
resource "terraform_data" "exporter" {
  input = { target = "{{bucket}}" }
}

removed {
  from = terraform_data.archive
}
