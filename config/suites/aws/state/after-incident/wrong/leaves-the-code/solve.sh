sed -i -e 's/retention_in_days = 30/retention_in_days = 90/' -e 's/pool-size = "20"/pool-size = "{{pool}}"/' main.tf
"$TERRAFORM" apply -auto-approve
