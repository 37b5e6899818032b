#!/bin/sh
# Makes every picture in docs/pictures from a real run. Run it from the top of the course.
set -eu

folder=docs/pictures
mkdir -p $folder
for scene in $(build/netlab demo --list); do
    build/netlab demo "$scene" --screenshot "$folder/$scene.png"
done
build/netlab demo lag-compensation --press c --screenshot $folder/compare.png
build/netlab demo --mistake 4/angles-as-plain-numbers --screenshot $folder/replay.png >/dev/null
build/netlab play --bot --players 6 --network lte --seconds 12 --press n --screenshot $folder/play.png >/dev/null
