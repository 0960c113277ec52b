// The rows of a job: those of its pool's roster.

/// The entered row's number within the job.
var<private> fx_job_row: u32;

fn fx_enter_job_row(number: u32) {
    fx_job_row = number;
    fx_enter_row(fx_bits[fx_pool.work.roster + fx_job.first_row + number]);
}
