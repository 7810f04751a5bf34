on:
  pull_request:
    branches: [{{branch}}]
  push:
    tags: ["v*"]
  schedule:
    - cron: "0 5 * * *" # looks for drift on {{branch}}, our default branch

permissions:
  id-token: write
  contents: read

jobs:
  plan:
    if: github.event_name != 'push'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: aws-actions/configure-aws-credentials@v4
        with:
          role-to-assume: arn:aws:iam::123456789012:role/{{app}}-plan
          aws-region: eu-west-1
      - run: make plan

  deploy:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    strategy:
      max-parallel: 1
      matrix:
        target: [staging, {{stage}}]
    environment: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: aws-actions/configure-aws-credentials@v4
        with:
          role-to-assume: arn:aws:iam::123456789012:role/{{app}}-deploy
          aws-region: eu-west-1
          audience: {{org}}-deploy
      - run: make deploy
