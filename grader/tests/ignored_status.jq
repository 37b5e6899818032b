# Finds the commands in a shell file's functions whose failure `set -e` ignores, and prints advice for each.
#
# The input is two syntax trees from `shfmt -tojson`. The first is of "a && b || c", and shows how this version of shfmt
# numbers those two operators. The second is of the file that $file names.

.[0].Stmts[0].Cmd as {Op: $or_operator, X: {Cmd: {Op: $and_operator}}} |

# In `a && fail ...` and `a && return`, a is a condition, and is expected to fail.
def is_jump: .Cmd.Args[0].Parts[0].Value | IN("fail", "return", "exit", "continue", "break");

def advice($words): "\($file):\(.Pos.Line): \($words)";

# The input is a list of statements. $is_used says whether anything looks at the exit status of the last one.
def check($is_used):
  def check_branches($is_used): (.Cond | check(true)), (.Then | check($is_used)), (.Else // empty | check_branches($is_used));

  def check_statement($is_used):
    if $is_used then empty
    elif .Negated then
      advice("the test goes on whatever `! command` finds. Write `! command || fail \"what went wrong\"`.")
    elif .Cmd.Type == "BinaryCmd" and .Cmd.Op == $and_operator and (.Cmd.Y | is_jump | not) then
      advice("in `a && b`, the test goes on if a fails. Write `a; b` or use two lines, or add `|| fail \"what went wrong\"`. If a is only a condition, write `if a; then b; fi`.")
    else empty end,
    (.Cmd |
      if .Type == "BinaryCmd" then
        (.Op | IN($or_operator, $and_operator) | not) as $is_pipe | ([.X] | check(true)), ([.Y] | check($is_used or $is_pipe))
      elif .Type == "Block" then .Stmts | check($is_used)
      elif .Type == "Subshell" then .Stmts | check(true)
      elif .Type == "IfClause" then check_branches($is_used)
      elif .Type == "CaseClause" then .Items[]?.Stmts | check($is_used)
      elif .Type == "WhileClause" or .Type == "ForClause" then (.Cond | check(true)), (.Do | check(false))
      elif .Type == "FuncDecl" then [.Body] | check(true)
      else .Assigns[]?.Value, .Args[]? | .Parts[]? | (., .Parts[]?) | select(.Type == "CmdSubst").Stmts | check(true)
      end);

  (. // []) | length as $count | to_entries[] | (.key + 1 == $count and $is_used) as $is_last_and_used |
  .value | check_statement($is_last_and_used or .Background == true);

.[1].Stmts[]? | select(.Cmd.Type == "FuncDecl") | [.] | check(true)
