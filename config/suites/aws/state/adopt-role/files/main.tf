provider "aws" {
  default_tags {
    tags = { managed-by = "terraform" }
  }
}
