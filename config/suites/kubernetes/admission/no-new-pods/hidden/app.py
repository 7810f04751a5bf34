import json
import ssl

from service import serve


def review(_, __, body):
    asked = json.loads(body)
    allowed = "owner" in asked["request"]["object"]["metadata"].get("labels", {})
    verdict = {"uid": asked["request"]["uid"], "allowed": allowed, "status": {"message": "a pod needs the label owner"}}
    return 200, json.dumps({"apiVersion": asked["apiVersion"], "kind": asked["kind"], "response": verdict})


tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
tls.load_cert_chain("/tls/tls.crt", "/tls/tls.key")
serve(review, 8443, tls=tls)
