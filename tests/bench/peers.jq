# The Markdown tables of peers.sh, from a list of results. $table is "throughput" or "latency".
def median: sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2;
def digits: pow(10; 2 - (log10 | floor)) as $scale
    | if $scale >= 1 then (. * $scale | round) / $scale else round end;
def time: if . < 1000 then "\(digits) ns" elif . < 1e6 then "\(. / 1000 | digits) µs"
    else "\(. / 1e6 | digits) ms" end;

# The input is one solver's result in each run.
def times:
    if $table == "throughput" then map(.ns_per_item.estimate) | median | time
    else "\(map(.latency.median_ns) | median | time) / \(map(.latency.p99_ns) | median | time)" end;

def speed($peer):
    [range(length) as $run | $peer[$run].ns_per_item.estimate / .[$run].ns_per_item.estimate]
    | "**\(median | digits)×**"
      + if $table == "throughput" then " (\(min | digits) to \(max | digits))" else "" end;

# A time with timeouts in it is a lower bound, and so is the speed over it.
def bound: if any(.status == "timeout") then "over " else "" end;
def trouble: map(.status | select(. != "ok")) | first;
def peer_trouble: map(.status | select(. != "ok" and . != "timeout")) | first;

"| set | peer | AVX-512 | speed | AVX2 | speed |",
"|---|---|---|---|---|---|",
((.[0].results[] | select(.strategy == "peer") | .dataset) as $set
    | [.[].results[] | select(.dataset == $set)]
    | map(select(.strategy == "peer")) as $peer
    | [$set, ($peer | peer_trouble // bound + times),
       (("avx512", "avx2") as $variant | map(select(.strategy == $variant))
        | (trouble // times),
          (if trouble // ($peer | peer_trouble) then "" else ($peer | bound) + speed($peer) end))]
    | "| \(join(" | ")) |")
