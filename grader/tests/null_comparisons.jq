# jq loads this file before each filter of a test, because the harness gives jq a HOME in which it is named .jq.
#
# In jq, null is less than every number, so `.x <= 1` is true when x is missing. jq compiles <, <=, > and >= into calls
# of the four functions below. These versions end the program if either side is null, in a way that `try` cannot catch.

def _checked($left; $operator; $right; result):
  if $left == null or $right == null then "jq: \($left | tojson) \($operator) \($right | tojson)\n" | halt_error(70)
  else result end;

def _checked_less($left; $right): _checked($left; "<"; $right; $left < $right);
def _checked_lesseq($left; $right): _checked($left; "<="; $right; $left <= $right);
def _checked_greater($left; $right): _checked($left; ">"; $right; $left > $right);
def _checked_greatereq($left; $right): _checked($left; ">="; $right; $left >= $right);

def _less(left; right): _checked_less(left; right);
def _lesseq(left; right): _checked_lesseq(left; right);
def _greater(left; right): _checked_greater(left; right);
def _greatereq(left; right): _checked_greatereq(left; right);
