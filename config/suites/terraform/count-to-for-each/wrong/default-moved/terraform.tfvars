users = ["{{first}}", "{{second}}", "{{third}}"]
