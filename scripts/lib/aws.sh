# shellcheck shell=bash
# What `environment: aws` needs beside conda-forge's packages: a folder that its sandbox sees as /opt/aws.
# Needs common.sh and packages.sh.

aws_folder=${tools:?}/aws

# Prints the path of the provider's program.
aws_provider() {
  compgen -G "$tools/plugins/registry.terraform.io/hashicorp/aws/*/*/terraform-provider-aws*" | tail -n 1
}

# Changes whenever the folder would come out differently.
aws_stamp() {
  cat "${root:?}/scripts/lib/aws.sh" "$root"/config/aws/{requirements.txt,save_schemas.py} | cksum
  /usr/bin/python3 --version
  basename "$(aws_provider)"
}

has_aws_folder() {
  [[ -r $aws_folder/stamp && $(<"$aws_folder/stamp") == "$(aws_stamp)" ]]
}

# Builds the folder beside its place, so that a failure leaves the old one whole.
install_aws_folder() (
  say "Installing the emulator MiniStack and the AWS CLI from PyPI into $aws_folder."
  umask 022
  draft=$(mktemp -d "$aws_folder.XXXXXX") || exit
  trap 'rm -rf "$draft"' EXIT
  python=$draft/python/bin/python
  provider=$(aws_provider)
  mkdir "$draft/schemas" &&
    run /usr/bin/python3 -m venv "$draft/python" &&
    run "$python" -m pip install --requirement "$root/config/aws/requirements.txt" &&
    run bwrap --dev-bind / / --unshare-net "$python" "$root/config/aws/save_schemas.py" "$provider" "$draft/schemas" &&
    echo "${provider#"$tools/"}" >"$draft/provider" &&
    aws_stamp >"$draft/stamp" &&
    chmod -R a+rX "$draft" &&
    rm -rf "$aws_folder" && mv "$draft" "$aws_folder"
)
