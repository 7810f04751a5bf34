resource "terraform_data" "exporter" {
  input = { target = "{{bucket}}" }

  lifecycle {
    prevent_destroy = true
  }
}

removed {
  from = terraform_data.archive

  lifecycle {
    destroy = false
  }
}
