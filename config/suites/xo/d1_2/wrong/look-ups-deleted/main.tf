# Wrong: the look-ups in lab.tf go with the VM.
