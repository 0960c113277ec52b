// Events between emitters, and from the host.
//
// A channel has a place for one event from each of the parent's slots: a mark bit, a count, and a
// record of the `source` values that the listener reads. So a parent never runs out of room, and
// events keep the order of slots.
//
// Host events follow the rows. An instance's table has, for each name, where its events begin, how
// many there are and the sum of their counts. An event is the sum of the counts before it, its own
// count, and its record.

// Shared with Rust.
/// The words that each name has at the start of an instance's table.
const FX_DIRECTORY_WORDS: u32 = 3u;
/// The words of a host event that come before its record.
const FX_HOST_EVENT_HEAD_WORDS: u32 = 2u;
/// The words of one slot's place in a channel: a count, and then the record.
fn fx_event_words(record_vectors: u32) -> u32 {
    return 1u + 4u * record_vectors;
}

fn fx_inlet(index: u32) -> FxChannel {
    return fx_pool.channels[FX_FIRST_INLET + index];
}

fn fx_marks_address(channel: FxChannel, group: u32) -> u32 {
    return fx_row * fx_pool.events_stride + channel.events + group;
}

/// Where a slot's count lies. Its record follows.
fn fx_event_address(channel: FxChannel, slot: u32) -> u32 {
    let first = fx_marks_address(channel, channel.groups);
    return first + slot * fx_event_words(channel.record_vectors);
}

fn fx_event_word(at: u32) -> u32 {
    return atomicLoad(&fx_events[at]);
}

fn fx_load_event_vector(at: u32) -> vec4u {
    return vec4u(
        fx_event_word(at),
        fx_event_word(at + 1u),
        fx_event_word(at + 2u),
        fx_event_word(at + 3u),
    );
}

fn fx_store_event_vector(at: u32, vector: vec4u) {
    atomicStore(&fx_events[at], vector.x);
    atomicStore(&fx_events[at + 1u], vector.y);
    atomicStore(&fx_events[at + 2u], vector.z);
    atomicStore(&fx_events[at + 3u], vector.w);
}

/// Posts the event that a block triggered, and returns where its record goes.
fn fx_post_event(channel_index: u32, slot: u32) -> u32 {
    let channel = fx_pool.channels[channel_index];
    atomicOr(&fx_events[fx_marks_address(channel, slot / 32u)], 1u << (slot % 32u));
    atomicStore(&fx_events[fx_event_address(channel, slot)], fx_event_count);
    return fx_event_address(channel, slot) + 1u;
}

/// Clears a group's marks. Returns them, and the sum of their counts.
fn fx_take_events(channel: FxChannel, group: u32) -> vec2u {
    let marks = atomicExchange(&fx_events[fx_marks_address(channel, group)], 0u);
    var count = 0u;
    for (var left = marks; left != 0u; left &= left - 1u) {
        let at = fx_event_address(channel, group * 32u + countTrailingZeros(left));
        count = fx_saturating_add(count, fx_event_word(at));
    }
    return vec2u(marks, count);
}

/// The event that a birth comes from.
struct FxOrigin {
    /// Where its record lies in `fx_events`.
    record: u32,
    /// The births that it asked for, and how many of them come after this one.
    count: u32,
    later: u32,
}

/// Finds birth number `index` of a channel.
fn fx_find_event(inlet: u32, index: u32) -> FxOrigin {
    let list = fx_list(inlet + 1u);
    var group = 0u;
    for (var stride = 1u << firstLeadingBit(list.groups); stride > 0u; stride /= 2u) {
        let next = group + stride;
        group = select(group, next, next < list.groups && fx_weight_before(list, next) <= index);
    }
    var place = index - fx_weight_before(list, group);
    for (var left = fx_ranked_bits(list, group); left != 0u; left &= left - 1u) {
        let at = fx_event_address(fx_inlet(inlet), group * 32u + countTrailingZeros(left));
        let count = fx_event_word(at);
        if place < count {
            return FxOrigin(at + 1u, count, count - 1u - place);
        }
        place -= count;
    }
    return FxOrigin();
}

/// The sum of the counts of this step's host events of one name.
fn fx_host_event_total(name: u32) -> u32 {
    let entry = fx_instance.host_events + FX_DIRECTORY_WORDS * name;
    return select(0u, fx_event_word(entry + 2u), fx_instance.host_events != 0u);
}

/// Finds birth number `index` of one name's host events, each of whose counts is multiplied by
/// `size`.
fn fx_find_host_event(name: u32, index: u32, size: u32) -> FxOrigin {
    let entry = fx_instance.host_events + FX_DIRECTORY_WORDS * name;
    let first = fx_event_word(entry);
    let events = fx_event_word(entry + 1u);
    let words = FX_HOST_EVENT_HEAD_WORDS + 4u * FX_HOST_EVENT_VECTORS;
    var found = 0u;
    for (var stride = 1u << firstLeadingBit(max(events, 1u)); stride > 0u; stride /= 2u) {
        let next = found + stride;
        let within = next < events && fx_event_word(first + next * words) <= index / size;
        found = select(found, next, within);
    }
    let at = first + found * words;
    return FxOrigin(at + FX_HOST_EVENT_HEAD_WORDS, fx_event_word(at + 1u) * size, 0u);
}
