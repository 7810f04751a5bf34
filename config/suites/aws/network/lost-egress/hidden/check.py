from cloud import *
from reachability import Network, internet

network = Network()
proxy, app = network.host("public-a", public=True), network.host("private-a")
visitors = [internet(address) for address in ("8.8.8.8", "198.51.100.128", "203.0.113.5")]
with result("the app reaches the internet on 443"):
    for far in visitors:
        network.reaches(app, far, 443)
with result("the app reaches the internet on no other port"):
    for far in visitors:
        network.reaches_only(app, far, 443)
with result("the proxy still works"):
    for far in visitors:
        network.reaches(far, proxy, 443, replies=(1024, 9901, 40000, 65535))
    network.reaches(proxy, app, {{port}})
with result("the proxy reaches nothing else of the app"):
    for port in network.edges():
        require(port == {{port}} or not network.works(proxy, app, port), f"it reaches the port {port}")
with result("the admin port and the abusive range stay shut"):
    for far in visitors:
        for port in (9901, *(port for port in network.edges() if port < 1024 and port != 443)):
            require(not network.works(far, proxy, port), f"{far.label} reaches the port {port}")
    for address in ("198.51.100.1", "198.51.100.127"):
        network.reaches_only(internet(address), proxy)
