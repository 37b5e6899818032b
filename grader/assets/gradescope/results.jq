# Turns a student's result.json, and the leaderboard's match, into Gradescope's results.json.

# Each lab's measures, and whether less ("asc") or more is better.
def columns: [
  {packets_per_second: "asc"},
  {view_age_ms: "asc", packets_per_second: "asc"},
  {game_speed_pct: "desc", client_down_kbit: "asc"},
  {input_delay_ms: "asc", server_up_kbit: "asc"},
  {frozen_frames_pct: "asc", view_age_ms: "asc"},
  {shell_error: "asc", view_error: "asc", frozen_frames_pct: "asc"},
  {corrections: "asc", inputs_on_time_pct: "desc"},
  {inputs_on_time_pct: "desc", client_up_kbit: "asc"},
  {hit_agreement_pct: "desc", behind_cover_pct: "asc"},
  {client_down_kbit: "asc", in_place_pct: "desc"},
  {join_ms: "asc", world_ms: "asc"},
  {others_delay_ms: "asc", frozen_frames_pct: "asc"},
  {game_speed_pct: "desc", guessed_ticks: "asc"}
][.lab];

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
  leaderboard: [columns | to_entries[] | {name: .key, value: $match[0].measures[.key], order: .value} | select(.value != null and missing_players == [])]
}
