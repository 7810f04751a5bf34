# Makes the folders that Harbor mounts. Prints when this process started, and whether the image has a /tests.
mkdir -p /logs/agent /logs/verifier /logs/artifacts && chmod 777 /logs/agent /logs/verifier /logs/artifacts || exit
read -r line </proc/$$/stat
# shellcheck disable=SC2086 # The fields are meant to be split.
set -- ${line##*) }
echo "${20}"
[ ! -e /tests ] || echo tests
