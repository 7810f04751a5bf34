# The first process of a node. It ends, and so ends the node, when one of the node's programs does.
set -eu
export GOMAXPROCS=1 GOGC=200

mkdir -p /dev/pts /dev/shm /var/log /var/lib /etc/cni/net.d /etc/containerd/hosts/_default /var/volumes/{1..50}
chmod 777 /var/volumes/*
mount -t devpts -o newinstance,ptmxmode=666 devpts /dev/pts
ln -s pts/ptmx /dev/ptmx
ln -s null /dev/kmsg
ln -s ../run /var/run
mount --make-rshared /
echo 'root:x:0:0::/:/bin/bash' >/etc/passwd
echo '127.0.0.1 localhost' >/etc/hosts
printf '%032d\n' 1 >/etc/machine-id
printf 'tcp 6 TCP\nudp 17 UDP\nsctp 132 SCTP\n' >/etc/protocols
ln -s ../usr/lib/os-release /etc/os-release
touch /etc/resolv.conf
cp /node/pod-network.json /etc/cni/net.d/pods.conflist
printf 'server = "http://127.0.0.1:5000"\n[host."http://127.0.0.1:5000"]\n' >/etc/containerd/hosts/_default/hosts.toml

# There is no default route, so any other address is unreachable.
ip -batch - <<END
link set lo up
address add 10.200.0.2/30 dev eth0
link set eth0 up
route add 10.96.0.0/16 dev eth0
END
echo 1 >/proc/sys/net/ipv4/ip_forward
# These hold for the node's own network. Otherwise a Service without pods would at times hang, and not refuse.
echo 0 | tee /proc/sys/net/ipv4/{icmp_ratelimit,conf/all/send_redirects,conf/eth0/send_redirects} >/dev/null

start() {
  { "$@" >"/var/log/$1.log" 2>&1 || echo "$1 ended with $?: $(tail -c 500 "/var/log/$1.log")" >&2; } &
}
start python3 -I /node/registry.py
start containerd --config /node/containerd.toml

# The others would back off for seconds if they met an API server that is not ready for them.
until busybox nc -w 1 10.200.0.1 6443 </dev/null 2>/dev/null; do sleep 0.3; done
[[ $(</node/network.conf) =~ \"token\":\ \"([0-9a-f]+) ]]
until curl -fso /dev/null --cacert /node/authority.crt --oauth2-bearer "${BASH_REMATCH[1]}" https://10.200.0.1:6443/api/v1/nodes; do
  sleep 0.5
done
start kubelet --config /node/kubelet.yaml --kubeconfig /node/kubelet.conf --node-ip 10.200.0.2 --housekeeping-interval 1m
start kube-proxy --kubeconfig /node/network.conf --proxy-mode nftables --cluster-cidr 10.244.0.0/24 --oom-score-adj 0 \
  --conntrack-max-per-core 0 --conntrack-tcp-timeout-established 0 --conntrack-tcp-timeout-close-wait 0 \
  --iptables-min-sync-period 0 --healthz-bind-address 127.0.0.1:10256
start coredns -conf /node/Corefile
wait -n
