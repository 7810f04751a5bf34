variable "teams" {
  type    = list(string)
  default = ["search", "{{leaving}}", "ads", "maps"]
}

resource "aws_s3_bucket" "team" {
  count         = length(var.teams)
  bucket        = "{{app}}-${var.teams[count.index]}"
  force_destroy = true
}

resource "aws_s3_bucket_public_access_block" "team" {
  count               = length(var.teams)
  bucket              = aws_s3_bucket.team[count.index].id
  block_public_acls   = true
  block_public_policy = true
}

resource "aws_ssm_parameter" "bucket" {
  count = length(var.teams)
  name  = "/{{app}}/${sort(var.teams)[count.index]}/bucket"
  type  = "String"
  value = "{{app}}-${sort(var.teams)[count.index]}"
}
