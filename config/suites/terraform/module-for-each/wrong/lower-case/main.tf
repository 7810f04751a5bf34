# Wrong: names and the domain lose their capitals.
variable "domain" {
  type    = string
  default = "{{domain}}.internal"
}

variable "services" {
  type    = map(number)
  default = { api = 8080, web = 443, "{{service}}" = 9000 }
}

module "service" {
  source   = "./modules/service"
  for_each = var.services

  name   = lower(each.key)
  port   = each.value
  domain = lower(var.domain)
}

output "hostnames" {
  value = { for name, service in module.service : name => service.fqdn }
}

moved {
  from = module.api
  to   = module.service["api"]
}

moved {
  from = module.web
  to   = module.service["web"]
}
