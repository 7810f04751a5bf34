terraform {
  required_providers {
    xenorchestra = { source = "vatesfr/xenorchestra" }
  }
}

provider "xenorchestra" {
  url      = "ws://localhost:8080"
  username = "admin@admin.net"
  password = "admin"
}
