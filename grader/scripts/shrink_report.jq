# Sums up the results of shrink_mistakes.sh.

def share($part; $whole): "\($part | length) of \($whole | length)";
def tenths: . * 10 | round / 10;

map(select(.error == null)) as $shrunk
| ($shrunk | map(select(.faults > 0))) as $faulty
| ($shrunk | map(.took) | sort) as $times
| ($shrunk[] | select(.faults > 3 or .took > 5 or (.reference_passes | not))
    | "\(.name): \(.faults) of \(.original_faults) faults, in \(.took | tenths) s\(if .reference_passes then "" else "; THE REFERENCE FAILS IT" end)"),
  "",
  "Shrunk: \(share($shrunk; .)). The rest fail a unit test, or because something never happened.",
  "Need a network fault: \($faulty | length).",
  "Of those, need at most three: \(share($faulty | map(select(.faults <= 3)); $faulty)).",
  "Took at most 5 s: \(share($times | map(select(. <= 5)); $times)). The median is \($times[($times | length) / 2 | floor] | tenths) s, and the longest \($times[-1] | tenths) s.",
  "The reference passes the case: \(share($shrunk | map(select(.reference_passes)); $shrunk))."
