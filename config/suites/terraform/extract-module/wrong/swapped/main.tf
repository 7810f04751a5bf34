# Wrong: module.api holds the web service, and module.web the API.
variable "domain" {
  type    = string
  default = "{{domain}}.internal"
}

module "web" {
  source = "./modules/service"

  name   = "api"
  port   = 8080
  domain = var.domain
}

module "api" {
  source = "./modules/service"

  name   = "web"
  port   = 443
  domain = var.domain
}

output "hostnames" {
  value = {
    api = module.web.fqdn
    web = module.api.fqdn
  }
}
