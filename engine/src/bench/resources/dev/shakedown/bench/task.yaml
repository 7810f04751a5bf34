prompt: Declare three terraform_data resources that hold host names, and output the names as `hosts`.
environment: {type: terraform}
solver: terraform
checks:
  - name: there are three hosts
    expect: size(outputs.hosts) == 3
