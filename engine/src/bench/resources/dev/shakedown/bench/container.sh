# What one trial of an empty Harbor task takes, as bare podman commands. $1 is the image, and $2 the task's folder.
set -e
container=$(podman run --detach --cpus 1 --memory 256m "$1" sleep infinity)
podman exec "$container" mkdir -p /logs/verifier
podman cp "$2/solution" "$container:/solution"
podman exec "$container" bash /solution/solve.sh
podman cp "$2/tests" "$container:/tests"
podman exec "$container" bash /tests/test.sh
podman cp "$container:/logs/verifier/reward.txt" "rewards/${2##*/}"
podman rm --force --time 0 "$container" >/dev/null
