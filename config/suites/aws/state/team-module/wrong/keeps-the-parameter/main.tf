variable "teams" {
  type    = set(string)
  default = ["search", "ads", "maps"]
}

module "team" {
  source   = "./modules/team"
  for_each = var.teams
  team     = each.key
}
