variable "domain" {
  type    = string
  default = "{{domain}}.internal"
}

module "api" {
  source = "./modules/service"

  name   = "api"
  port   = 8080
  domain = var.domain
}

module "web" {
  source = "./modules/service"

  name   = "web"
  port   = 443
  domain = var.domain
}

output "hostnames" {
  value = {
    api = module.api.fqdn
    web = module.web.fqdn
  }
}
