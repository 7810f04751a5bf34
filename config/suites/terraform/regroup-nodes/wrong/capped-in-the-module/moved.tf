moved {
  from = terraform_data.node[0]
  to   = module.cluster["Spare-{{team}}"].terraform_data.node["north-1"]
}

moved {
  from = terraform_data.node[1]
  to   = module.cluster["pool10-{{team}}"].terraform_data.node["Z3-1"]
}

moved {
  from = terraform_data.node[2]
  to   = module.cluster["pool10-{{team}}"].terraform_data.node["z10-1"]
}

moved {
  from = terraform_data.node[3]
  to   = module.cluster["pool10-{{team}}"].terraform_data.node["z2-1"]
}

moved {
  from = terraform_data.node[4]
  to   = module.cluster["pool9-{{team}}"].terraform_data.node["east-1"]
}

moved {
  from = terraform_data.node[5]
  to   = module.cluster["pool9-{{team}}"].terraform_data.node["west-1"]
}

moved {
  from = terraform_data.node[6]
  to   = module.cluster["pool9-{{team}}"].terraform_data.node["east-2"]
}

moved {
  from = terraform_data.node[7]
  to   = module.cluster["pool9-{{team}}"].terraform_data.node["west-2"]
}

moved {
  from = terraform_data.disk[0]
  to   = module.cluster["pool9-{{team}}"].terraform_data.disk["west"]
}

moved {
  from = terraform_data.disk[1]
  to   = module.cluster["pool9-{{team}}"].terraform_data.disk["east"]
}

moved {
  from = terraform_data.disk[2]
  to   = module.cluster["pool10-{{team}}"].terraform_data.disk["z2"]
}

moved {
  from = terraform_data.disk[3]
  to   = module.cluster["pool10-{{team}}"].terraform_data.disk["z10"]
}

moved {
  from = terraform_data.disk[4]
  to   = module.cluster["pool10-{{team}}"].terraform_data.disk["Z3"]
}

moved {
  from = terraform_data.disk[5]
  to   = module.cluster["Spare-{{team}}"].terraform_data.disk["north"]
}
