// The notes, as the kernels that complete them see them.

@group(0) @binding(1) var<uniform> fx_job: FxJob;
@group(0) @binding(4) var<storage, read_write> fx_places: array<atomic<u32>>;

fn fx_note(note: u32, field: u32) -> u32 {
    return atomicLoad(&fx_places[fx_note_address(note, field)]);
}

fn fx_set_note(note: u32, field: u32, value: u32) {
    atomicStore(&fx_places[fx_note_address(note, field)], value);
}
