// A prefix sum across one workgroup. No workgroup ever waits for another.

const FX_THREADS: u32 = 256u;

var<workgroup> fx_partial: array<u32, FX_THREADS>;
var<workgroup> fx_sixteens: array<u32, 16>;

/// The sum of `value` over the threads before this one. Every thread of the workgroup must call it.
fn fx_sum_before(thread: u32, value: u32) -> u32 {
    fx_partial[thread] = value;
    workgroupBarrier();
    var sum = 0u;
    for (var other = thread & ~15u; other < thread; other++) {
        sum += fx_partial[other];
    }
    if thread % 16u == 15u {
        fx_sixteens[thread / 16u] = sum + value;
    }
    workgroupBarrier();
    for (var other = 0u; other < thread / 16u; other++) {
        sum += fx_sixteens[other];
    }
    return sum;
}
