#!/bin/sh
# Builds a small Internet, and has a host and a guest play across it. Run it only as
#
#     unshare -rn sh two_homes.sh NETLAB FOLDER
#
# so that all of it is in namespaces of its own. Each player's output is left in FOLDER.
#
#     host 192.168.1.2 -- NAT 10.0.1.2 -- relay 10.0.0.1 -- NAT 10.0.2.2 -- guest 192.168.1.2
set -eu
netlab=$1
scratch=$2
out=$scratch/out
err=$scratch/err
PATH=$PATH:/usr/sbin:/sbin
. "$(dirname "$0")/background.sh"

fail() {
    echo "$*"
    exit 1
}

has_words() {
    grep -qF -- "$1" "$err"
}

pid_of() {
    cat "$scratch/$1.pid"
}

is_apart() {
    [ "$(readlink "/proc/$(pid_of "$1")/ns/net")" != "$(readlink /proc/$$/ns/net)" ]
}

inside() {
    place=$1
    shift
    nsenter -t "$(pid_of "$place")" -n "$@"
}

# A router that lets in only replies, and picks a new port for each connection.
build_home() {
    for place in "router$1" "home$1"; do
        start "$place" unshare -n sleep 150
        eventually is_apart "$place"
    done
    ip link add "street$1" type veth peer name wan netns "$(pid_of "router$1")"
    ip address add "10.0.$1.1/24" dev "street$1"
    ip link set "street$1" up
    ip route replace "10.0.$1.0/24" dev "street$1" src 10.0.0.1
    inside "router$1" sh -ec "
        ip link add lan type veth peer name own netns $(pid_of "home$1")
        ip address add 10.0.$1.2/24 dev wan; ip link set wan up
        ip address add 192.168.1.1/24 dev lan; ip link set lan up
        ip route add default via 10.0.$1.1
        echo 1 >/proc/sys/net/ipv4/ip_forward
        nft add table ip home
        nft add chain ip home out '{ type nat hook postrouting priority 100; }'
        nft add rule ip home out oifname wan masquerade random"
    inside "home$1" sh -ec "
        ip address add 192.168.1.2/24 dev own; ip link set own up
        ip route add default via 192.168.1.1"
}

[ "$(ip -o link | grep -c ' state UP ')" = 0 ] || fail "this is not a fresh namespace"
ip link set lo up
ip address add 10.0.0.1/32 dev lo
echo 1 >/proc/sys/net/ipv4/ip_forward
build_home 1
build_home 2

play="$netlab play --bot --rounds 1 --seconds 120 --json"
start relay "$netlab" relay --seconds 140 --json
await_invitation relay
start direct_host nsenter -t "$(pid_of home1)" -n $play --host
start direct_guest nsenter -t "$(pid_of home2)" -n $play --join 10.0.1.2
start host nsenter -t "$(pid_of home1)" -n $play --host --relay 10.0.0.1 --name bot1 --score-limit 1 --map range
await_invitation host
start guest nsenter -t "$(pid_of home2)" -n $play --relay 10.0.0.1 --join "$room" --code "$code" --name bot2
finish direct_guest 2
finish guest 0
finish host 0
stop relay TERM 0
