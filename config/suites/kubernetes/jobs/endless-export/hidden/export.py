import sys
import time

from service import call

for _ in range(60):
    status, text = call("127.0.0.1", 7000, "/export")
    if status != 502:
        break
    time.sleep(0.5)
print("the warehouse says:", text)
sys.exit(status != 200)
