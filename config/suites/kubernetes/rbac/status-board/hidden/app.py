import json
import os
import ssl
from urllib.request import Request, urlopen

from service import serve

ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount/"


def read(path):
    request = Request("https://kubernetes.default.svc/api/v1/namespaces/" + path)
    request.add_header("Authorization", "Bearer " + open(ACCOUNT + "token").read())
    return json.load(urlopen(request, context=ssl.create_default_context(cafile=ACCOUNT + "ca.crt")))


def board(*_):
    try:
        pods = read("shop/pods")["items"]
        return 200, f"{len(pods)} pods, {read('platform/configmaps/' + os.environ['NOTICE'])['data']['text']}"
    except OSError as fault:
        return 500, json.load(fault)["message"] if hasattr(fault, "read") else str(fault)


serve(board)
