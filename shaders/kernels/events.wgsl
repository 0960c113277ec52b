// Events between emitters, and from the host.
//
// A channel has a place for one event from each of the parent's slots, and then one for each of its
// newborn, which may have taken the slot of a particle that died in the same step. A place is a
// mark bit, a count, and a record of the `source` values that the listener reads. So a parent never
// runs out of room, and events keep their order.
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

/// Where a place's count lies. Its record follows.
fn fx_event_address(channel: FxChannel, place: u32) -> u32 {
    let first = fx_marks_address(channel, channel.groups);
    return first + place * fx_event_words(channel.record_vectors);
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
fn fx_post_event(channel_index: u32, place: u32) -> u32 {
    let channel = fx_pool.channels[channel_index];
    atomicOr(&fx_events[fx_marks_address(channel, place / 32u)], 1u << (place % 32u));
    atomicStore(&fx_events[fx_event_address(channel, place)], fx_event_count);
    return fx_event_address(channel, place) + 1u;
}

/// Clears a group's marks. Returns them, and the sum of their counts.
fn fx_take_events(channel: FxChannel, group: u32) -> vec2u {
    let marks = atomicExchange(&fx_events[fx_marks_address(channel, group)], 0u);
    var count = 0u;
    for (var left = marks; left != 0u; left &= left - 1u) {
        let at = fx_event_address(channel, group * 32u + countTrailingZeros(left));
        count = fx_saturating_add(count, fx_thinned_event(fx_event_word(at)));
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
        let count = fx_thinned_event(fx_event_word(at));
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

/// The births of host events whose counts add up to `total`, and the fraction that they leave. Each
/// count stands for `run.size` births. Fractions carry over from event to event and from step to
/// step, so the same events get the extra birth however the frames group them.
fn fx_host_births(run: FxRun, total: u32) -> vec2u {
    let whole = u32(run.size);
    let size = vec3u(whole, u32((run.size - f32(whole)) * 0x1p32f), 0u);
    let births = fx_exact_add(fx_exact_times(size, total), vec3u(0u, run.mark, 0u));
    let fits = run.size * f32(total) < FX_MOST_BIRTHS;
    return vec2u(select(u32(FX_MOST_BIRTHS), births.x, fits), births.y);
}

/// Finds birth number `index` of one name's host events.
fn fx_find_host_event(name: u32, index: u32, run: FxRun) -> FxOrigin {
    let entry = fx_instance.host_events + FX_DIRECTORY_WORDS * name;
    let first = fx_event_word(entry);
    let events = fx_event_word(entry + 1u);
    let words = FX_HOST_EVENT_HEAD_WORDS + 4u * FX_HOST_EVENT_VECTORS;
    var found = 0u;
    for (var stride = 1u << firstLeadingBit(max(events, 1u)); stride > 0u; stride /= 2u) {
        let next = min(found + stride, events - 1u);
        let births_before = fx_host_births(run, fx_event_word(first + next * words)).x;
        found = select(found, next, births_before <= index);
    }
    let at = first + found * words;
    let before = fx_event_word(at);
    let after = fx_saturating_add(before, fx_event_word(at + 1u));
    let count = fx_host_births(run, after).x - fx_host_births(run, before).x;
    return FxOrigin(at + FX_HOST_EVENT_HEAD_WORDS, count, 0u);
}
