// An exclusive prefix sum across one workgroup. It needs no subgroups, and no workgroup ever waits
// for another, so a longer scan is made of several dispatches that each call this.

// Shared with Rust.
/// The threads of a workgroup that scans.
const FX_SCAN_THREADS: u32 = 256u;

var<workgroup> fx_scan_values: array<u32, FX_SCAN_THREADS>;
/// The sum over each run of 16 threads.
var<workgroup> fx_scan_runs: array<u32, FX_SCAN_THREADS / 16u>;

/// The sum of `value` over the threads before this one. Every thread of the workgroup must call it.
fn fx_scan(thread: u32, value: u32) -> u32 {
    fx_scan_values[thread] = value;
    workgroupBarrier();
    var sum = 0u;
    for (var other = thread & ~15u; other < thread; other++) {
        sum += fx_scan_values[other];
    }
    if thread % 16u == 15u {
        fx_scan_runs[thread / 16u] = sum + value;
    }
    workgroupBarrier();
    for (var run = 0u; run < thread / 16u; run++) {
        sum += fx_scan_runs[run];
    }
    return sum;
}
