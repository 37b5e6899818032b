# awk -f handout_points.awk SETTINGS HANDOUT: prints the handout, with the points in its table of
# checks changed to those in SETTINGS, which is what `netlab course --public` prints.
FNR == NR {
    if ($1 ~ /^[0-9]+\.[0-9]+$/) points[$1] = $3
    next
}
/^\| [0-9]+\.[0-9]+ [a-z-]+ \| [0-9]+ \|/ && ($2 in points) {
    sub(/\| [0-9]+ \|/, "| " points[$2] " |")
}
{ print }
