# One row of calibrate.sh's table, from the verdicts of a scenario's trials. $times has an entry for
# every trial, also for one that ended without a verdict. $aim says what is counted, and $target is
# its bound in percent.
def median: sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2;
def percent: . * 10000 | round / 100 | fabs | "\(.)%";
def change:
    if . >= 10 then "\(round)×" elif . < 1 then "-\(1 - . | percent)" else "+\(. - 1 | percent)" end;
def count(verdicts): map(select(.verdict == verdicts)) | length;
def met: if . then "met" else "missed" end;

($times | length) as $trials
| count("slower", "faster") as $flagged
| "\($flagged) of \($trials) flagged" as $alarms
| (100 * $flagged <= $target * $trials and length == $trials) as $few_alarms
| (if $target == 100 then "all" else "at least \($target)%" end) as $least
| {
    none: [$alarms, "", ""],
    harmless: [$alarms, "at most \($target)%", ($few_alarms | met)],
    "harmless-and-same": ["\($alarms), \(count("same")) same", "at most \($target)%, and half same",
                          ($few_alarms and 2 * count("same") >= $trials | met)],
    slower: ["\(count("slower")) of \($trials) caught"
             + (count("faster") | if . > 0 then ", \(.) called faster" else "" end),
             $least, (100 * count("slower") >= $target * $trials | met)],
    right: ["\(count("right")) of \($trials) right", $least,
            (100 * count("right") >= $target * $trials | met)]
  }[$aim] as [$result, $bound, $met]
| [$title, $subject,
   $result + (if length < $trials then ", \($trials - length) out of time" else "" end),
   $bound, $met,
   (map(.ratio) | if . == [] then "" else "\(median | change) (\(min | change) to \(max | change))" end),
   (map(.width | values) | if . == [] then "" else "±\(median | percent)" end),
   "\($times | median / 1e8 | round / 10) s"]
| "| " + join(" | ") + " |"
