// WebGPU promises only 65,535 workgroups along an axis, so a large dispatch is folded into rows.

// Shared with Rust.
/// The workgroups in one row of a folded dispatch.
const FX_DISPATCH_WIDTH: u32 = 32768u;

/// The index that a workgroup had before the folding.
fn fx_workgroup_index(workgroup: vec3u) -> u32 {
    return workgroup.x + workgroup.y * FX_DISPATCH_WIDTH;
}
