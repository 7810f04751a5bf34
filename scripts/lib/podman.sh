# shellcheck shell=bash
# Installs podman for container tasks. Needs common.sh and packages.sh.

# Debian 12's podman cannot build a Dockerfile that has here-documents, and podman 6 drops cgroups v1.
podman_version=5.8

# Installs conda-forge's podman in a folder of its own, with a launcher in the tools folder that gives it its settings.
install_podman() {
  local folder=${tools:?}/podman files processes
  run "${conda:?}" create --yes --prefix "$folder" --override-channels --channel conda-forge "podman=$podman_version" || return
  # Podman's own default limits are above what some machines permit.
  files=$(ulimit -Hn) processes=$(ulimit -Hu)
  [[ $files != unlimited ]] || files=1048576
  [[ $processes != unlimited ]] || processes=1048576
  cat >"$folder/containers.conf" <<END
[containers]
default_ulimits = ["nofile=$files:$files", "nproc=$processes:$processes"]

[engine]
runtime = "runc"
conmon_path = ["$folder/bin/conmon"]
helper_binaries_dir = ["$folder/lib/podman", "$folder/libexec/podman", "$folder/bin"]
events_logger = "file"
# How many seconds a monitor process stays after each command.
exit_command_delay = 30
$([[ -d /run/systemd/system ]] || echo 'cgroup_manager = "cgroupfs"')

[network]
network_backend = "netavark"
firewall_driver = "nftables"
default_rootless_network_cmd = "slirp4netns"
END
  # Podman takes no image without a policy on signatures, and looks for one only in these two places.
  if [[ ! -e /etc/containers/policy.json && ! -e ~/.config/containers/policy.json ]]; then
    mkdir -p ~/.config/containers && run cp "$folder/etc/containers/policy.json" ~/.config/containers/ || return
  fi
  mkdir -p "$tools/bin"
  # shellcheck disable=SC2016 # The launcher expands them.
  printf '#!/usr/bin/env bash\nexport CONTAINERS_CONF=${CONTAINERS_CONF:-%q} PATH=%q:$PATH:/usr/sbin PODMAN_IGNORE_CGROUPSV1_WARNING=1\nexec %q "$@"\n' \
    "$folder/containers.conf" "$folder/bin" "$folder/bin/podman" >"$tools/bin/podman"
  chmod +x "$tools/bin/podman"
}
