#!/bin/sh
# The commands that the engine runs for one Terraform trial, with no sandbox. The argument names a fresh folder.
set -eu
export CHECKPOINT_DISABLE=1 TF_IN_AUTOMATION=1 TF_INPUT=0 TF_CLI_CONFIG_FILE=/dev/null GOMAXPROCS=2 GOGC=400
tool=$SHAKEDOWN_TERRAFORM

plan() {
  "$tool" plan -json -lock=false -state=state.json -var-file=inputs.tfvars.json -out=plan
  "$tool" show -json -no-color plan
}

mkdir -p "$1/plugins"
cp main.tf "$1"
cd "$1"
exec >log
echo '{}' >inputs.tfvars.json
"$tool" init -no-color -backend=false -plugin-dir=plugins
"$tool" validate -json
plan
"$tool" apply -json -lock=false -backup=- -state=state.json plan
plan
