# Wrong: it leaves a new object on the server.
resource "xenorchestra_cloud_config" "spare" {
  name     = "spare"
  template = "#cloud-config\n"
}
