mkdir storage
mv storage.tf storage/main.tf
cat >storage/outputs.tf <<'END'
output "bucket" {
  value = { name = aws_s3_bucket.files.bucket, arn = aws_s3_bucket.files.arn }
}

output "signing_key_arn" {
  value = aws_ssm_parameter.signing_key.arn
}
END
cat >>api.tf <<'END'

data "terraform_remote_state" "storage" {
  backend = "local"
  config  = { path = "storage/terraform.tfstate" }
}
END
outputs=data.terraform_remote_state.storage.outputs
sed -i -e "s/aws_s3_bucket.files.arn/$outputs.bucket.arn/" -e "s/aws_s3_bucket.files.bucket/$outputs.bucket.name/" \
  -e 's|aws_ssm_parameter.signing_key.arn|"arn:aws:ssm:eu-west-1:123456789012:parameter/{{app}}/signing-key"|' api.tf
for address in random_id.suffix aws_s3_bucket.files aws_s3_bucket_public_access_block.files random_password.signing aws_ssm_parameter.signing_key; do
  "$TERRAFORM" state mv -state-out=storage/terraform.tfstate "$address" "$address"
done
"$TERRAFORM" -chdir=storage init
"$TERRAFORM" -chdir=storage apply -auto-approve
