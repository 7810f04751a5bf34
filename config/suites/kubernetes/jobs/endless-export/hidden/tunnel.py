from service import call, serve

serve(lambda path, *_: call("warehouse", 80, path, "tunnel"), 7000)
