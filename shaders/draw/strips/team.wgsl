// Teams that each go along one row of a job. A long row takes all threads of a workgroup, and short
// rows share one.

// Shared with Rust.
/// The threads of such a workgroup.
const FX_ROW_THREADS: u32 = 128u;

/// A thread's part in a team.
struct FxMember {
    /// The team. The threads that are left over get a number past that of any row.
    team: u32,
    lane: u32,
    lanes: u32,
}

/// A team has a thread for every `lane_words` words of a row's places, if there are so many.
fn fx_join_team(workgroup: vec3u, thread: u32, lane_words: u32) -> FxMember {
    let lanes = min((fx_job.row_places / 32u + lane_words - 1u) / lane_words, FX_ROW_THREADS);
    let teams = FX_ROW_THREADS / lanes;
    let team = fx_workgroup_index(workgroup) * teams + thread / lanes;
    return FxMember(select(0x7fffffffu, team, thread / lanes < teams), thread % lanes, lanes);
}

/// The first of `count` things that a member takes, and the one past its last.
fn fx_share_of(member: FxMember, count: u32) -> vec2u {
    let share = (count + member.lanes - 1u) / member.lanes;
    return min(vec2u(member.lane, member.lane + 1u) * share, vec2u(count));
}
