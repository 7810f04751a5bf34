moved {
  from = aws_s3_bucket.team[0]
  to   = module.team["search"].aws_s3_bucket.this
}

moved {
  from = aws_s3_bucket.team[2]
  to   = module.team["ads"].aws_s3_bucket.this
}

moved {
  from = aws_s3_bucket.team[3]
  to   = module.team["maps"].aws_s3_bucket.this
}

moved {
  from = aws_s3_bucket_public_access_block.team[0]
  to   = module.team["search"].aws_s3_bucket_public_access_block.this
}

moved {
  from = aws_s3_bucket_public_access_block.team[2]
  to   = module.team["ads"].aws_s3_bucket_public_access_block.this
}

moved {
  from = aws_s3_bucket_public_access_block.team[3]
  to   = module.team["maps"].aws_s3_bucket_public_access_block.this
}

moved {
  from = aws_ssm_parameter.bucket[3]
  to   = module.team["search"].aws_ssm_parameter.this
}

moved {
  from = aws_ssm_parameter.bucket[0]
  to   = module.team["ads"].aws_ssm_parameter.this
}

moved {
  from = aws_ssm_parameter.bucket[2]
  to   = module.team["maps"].aws_ssm_parameter.this
}

removed {
  from = aws_s3_bucket.team
  lifecycle {
    destroy = false
  }
}

removed {
  from = aws_s3_bucket_public_access_block.team
  lifecycle {
    destroy = false
  }
}
