# Turns a student's result.json, and the leaderboard's match, into Gradescope's results.json.
# $leaderboard is the package's leaderboard.json, which 'netlab export' writes from the lab's descriptor.

def lab: .grade.labs[0];

# A match with a missing player gets no place on the leaderboard.
def missing_players: [
  ($match[0].never_joined[]? | "player \(.) never joined"),
  ($match[0].dropped[]? | "player \(.node) dropped at \(.at_seconds | round) s")
];

def heading: [
  if .score == null then "Nothing could be graded. Hand in the file that 'build/netlab pack' makes."
  else "Seed \(.seed); course \(.version); confinement: \(lab.confinement.running | join(", "))." end,
  if .borrowed != "" and .score != null then "The reference stands in for: \(.borrowed)." else empty end,
  if .grade.provisional then "The score is provisional: there are no sanitizers here." else empty end,
  if missing_players != [] then "There is no place on the leaderboard, because in its match \(missing_players | join(", "))." else empty end,
  .notes[]
] | join("\n");

{
  score: (.score // 0),
  output: heading,
  output_format: "text",
  test_output_format: "text",
  stdout_visibility: "hidden",
  tests: [lab.checks[]? | {
    number: .id,
    name,
    score: .points,
    max_score: .max_points,
    status: (if .status != "fail" and .points == .max_points then "passed" else "failed" end),
    output: (if .status == "fail" then "\(.message)\nRerun: \(.rerun)" else .message end),
    visibility: "visible"
  }],
  leaderboard: [$leaderboard[0].columns[] | {name, value: $match[0].measures[.name], order} | select(.value != null and missing_players == [])]
}
