# shellcheck shell=bash
# Installs what a trial's cluster is made of. Needs common.sh and packages.sh.

kubernetes=${tools:?}/kubernetes
kubernetes_programs=(
  kubernetes-server=1.34 kubernetes-node=1.34 kubernetes-client=1.34 etcd=3.4.16 coredns=1.8.4 kubernetes-helm=4.2
  # What the engine's scripts run on, and what a contestant has whatever the machine.
  python=3.12 pyyaml openssl curl jq
)
kubernetes_node_packages=(
  containerd runc containernetworking-plugins nftables iproute2 mount util-linux bash coreutils
  # What the images are made from.
  busybox catatonit nginx curl python3
)

has_control_plane() {
  [[ -x $kubernetes/programs/bin/kube-apiserver && -x $kubernetes/programs/bin/python3 ]]
}

# The index of the images is written last.
has_node() {
  [[ -f $kubernetes/images/index.json ]]
}

install_control_plane() {
  run "${conda:?}" create --yes --prefix "$kubernetes/programs" --override-channels --channel conda-forge "${kubernetes_programs[@]}"
}

# Debian's packages are only unpacked, so no service is installed. They come from the machine's mirror, if it has one.
install_node() (
  local mirror=''
  if has apt-get; then
    # shellcheck disable=SC2016 # The field is apt's.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' 'Origin: Debian' | sed -n 1p)
  fi
  umask 022
  rm -rf "${kubernetes:?}/node" "${kubernetes:?}/images"
  mmdebstrap --quiet --variant=extract --include="${kubernetes_node_packages[*]}" bookworm "$kubernetes/node" ${mirror:+"$mirror"} &&
    chroot "$kubernetes/node" /usr/bin/python3 -m compileall -q /usr/lib/python3.11 &&
    "$kubernetes/programs/bin/python3" "${root:?}/scripts/lib/stand-in-images.py" "$kubernetes/node" "$kubernetes/images"
)
