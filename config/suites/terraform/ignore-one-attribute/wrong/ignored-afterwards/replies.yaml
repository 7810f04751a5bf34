# Wrong: a failed turn sets the image, and the final code ignores it.
- |
  File: main.tf
  ```hcl
  variable "replicas" {
    type = number
  }

  resource "terraform_data" "deployment" {
    input = {
      image    = "{{app}}:2.{{minor}}"
      replicas = var.replicas
    }

    lifecycle {
      ignore_changes = [input.replicas]
    }
  }

  resource "terraform_data" "stop" {
    lifecycle {
      precondition {
        condition     = terraform_data.deployment.output == null
        error_message = "This apply ends here."
      }
    }
  }
  ```
- |
  File: main.tf
  ```hcl
  variable "replicas" {
    type = number
  }

  resource "terraform_data" "deployment" {
    input = {
      image    = "{{app}}:2.{{minor}}"
      replicas = var.replicas
    }

    lifecycle {
      ignore_changes = [input]
    }
  }
  ```
