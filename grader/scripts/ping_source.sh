#!/bin/sh
# ping_source.sh COURSE LABS: prints the ping.c that udp-ping is built with. That is the one in the
# folder LABS, or the reference while lab 0 is borrowed.
set -eu

borrowed=
[ ! -f "$2/borrowed.txt" ] || borrowed=$("$1/build/netlab" borrow --from "$2" --json)
case $borrowed in
*'"ping"'*)
    echo "Lab 0 is borrowed, so udp-ping uses the reference's ping.c." >&2
    echo "$1/solutions/00-warmup/ping.c"
    ;;
*) echo "$2/00-warmup/ping.c" ;;
esac
