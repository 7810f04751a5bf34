moved {
  from = terraform_data.api_server
  to   = module.api.terraform_data.server
}

moved {
  from = terraform_data.api_dns
  to   = module.api.terraform_data.dns
}

moved {
  from = terraform_data.web_server
  to   = module.web.terraform_data.server
}

moved {
  from = terraform_data.web_dns
  to   = module.web.terraform_data.dns
}
