# The model writes Terraform, which is applied for real. docs/terraform.md lists the options, and what checks see.
# Starting code goes in files/. `shakedown validate` proves that solution/ passes, and that each in wrong/ fails.
prompt: >
  Declare a variable "host". Create one terraform_data resource whose input is that host in upper case, and give its
  output as the output "label". Create nothing else.

variables:
  host: name

environment:
  type: terraform
  inputs: {host: "{{host}}"}
  # The final code is applied once more with other inputs, which catches a hard-coded value.
  scenarios:
    other: {inputs: {host: other}}

checks:
  - name: there is one resource, whose input is the host in upper case
    expect: resources.map(r, r.values.input) == [vars.host.upperAscii()]
  - name: the label is the host in upper case
    expect: outputs.label == vars.host.upperAscii()
  - name: the label follows the variable
    expect: scenarios.other.outputs.label == 'OTHER'
  - name: the resource follows the variable
    expect: scenarios.other.resources.map(r, r.values.input) == ['OTHER']

# Any other change fails the trial.
may_change:
  files: ["**"]
  resources:
    - "*terraform_data.*": [created]

# The check that must fail on each wrong solution.
caught_by:
  hard-coded: the label follows the variable
