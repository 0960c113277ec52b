// Where a slot's values lie in a pool's buffers.

// Shared with Rust.
/// The slots in a group. One word has a bit for each.
const FX_GROUP_SLOTS: u32 = 32u;

// Shared with Rust.
/// Where vector number `vector` of a slot lies among the attributes, counted in vectors. The slot
/// is counted from the start of `first_group`. A group keeps each of its vectors together, so
/// neighbouring threads read neighbouring memory, and a pool grows without moving what it holds.
fn fx_slot_address(first_group: u32, slot: u32, vector: u32, vectors: u32) -> u32 {
    let group = first_group + slot / FX_GROUP_SLOTS;
    return (group * vectors + vector) * FX_GROUP_SLOTS + slot % FX_GROUP_SLOTS;
}

// Shared with Rust.
/// Where the word lies that says which slots of a group are alive: the last of the group's `words`.
fn fx_alive_word(group: u32, words: u32) -> u32 {
    return group * words + (words - 1u);
}
