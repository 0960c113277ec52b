// What beams and strips share: their ends, their tiling and their ribs.

// Shared with Rust.
/// The vectors of a beam or a rib.
const FX_SHAPE_VECTORS: u32 = 5u;

struct FxEnds {
    start: vec3f,
    end: vec3f,
    /// The particle's position relative to the instance, along the world's axes.
    displacement: vec3f,
}

/// The ends of the particle's beam. It also colours the particle by their distance.
fn fx_beam_ends() -> FxEnds {
    var ends = FxEnds(instance.position, instance.target_position, to_world_vector(position));
    if FX_PARTICLE_ENDS {
        ends = FxEnds(fx_world_point(position), fx_world_point(target_position), vec3f());
    } else if FX_WORLD_SPACE {
        ends.displacement = position - instance.position;
    }
    ends.start += to_world_vector(fx_source_offset);
    ends.end += to_world_vector(fx_target_offset);
    if FX_COLORS_BY_DISTANCE {
        let tint = sample_gradient(fx_color_by_distance, distance(ends.start, ends.end));
        color *= tint.rgb;
        alpha *= tint.a;
    }
    return ends;
}

/// The texture's repeats across the particle's width and along `run`, and how far it has scrolled.
/// A tile grows with the instance as the width does, so it keeps its shape.
fn fx_tiling(run: f32) -> vec4f {
    let extent = vec2f(fx_own_width(), run / max(fx_width_scale(), 1e-12));
    let repeats = extent / max(fx_tiling_size, vec2f(1e-12));
    return vec4f(select(vec2f(1.0), repeats, fx_tiling_size > vec2f()), fract(fx_scroll * time));
}

struct FxRib {
    /// Neighbouring ribs are joined if this is the same.
    strip: u32,
    /// Its place within the row.
    place: u32,
    centre: vec3f,
    /// Its distance from the strip's head.
    travelled: f32,
    /// Whether it lies along `axis_x`, and does not face the camera.
    is_turned: bool,
    /// Whether the places rise towards the strip's head.
    is_tail_first: bool,
}

fn fx_add_rib(rib: FxRib) {
    let centre = rib.centre;
    var axis = vec3f();
    var width = fx_own_width() * fx_width_scale();
    if rib.is_turned {
        axis = normalize_or(axis_x, vec3f());
    }
    if !FX_WORLD_SPACE && any(axis != vec3f()) {
        axis = to_world_vector(axis);
        width = fx_own_width() * length(axis);
        axis = normalize_or(axis, vec3f());
    }
    // A rib that is out of view, or invisible, still holds its neighbours' segments in place.
    if !fx_are_modest(vec4f(centre, width)) {
        return;
    }
    let widening = fx_widening(centre, 0.5 * width);
    // The side of a rib that faces the camera follows from the order of the ribs, and a negative
    // width turns it round. A fixed axis is mirrored already.
    let order = select(1.0, -1.0, rib.is_tail_first != fx_first_covers());
    let side = select(order * fx_handedness(), 1.0, any(axis != vec3f()));
    let is_tiled = fx_tiling_size.y > 0.0;
    let along = select(strip_fraction, rib.travelled, is_tiled);
    let shape = FxShape(
        centre,
        axis,
        vec3f(0.5 * width * widening * side, along, f32(is_tiled)),
        // The tip of a taper is no fainter than the rest, because the fade is interpolated along
        // its segment.
        fx_faded(fx_color_at(centre), select(1.0, 1.0 / widening, width > 0.0), fx_job.flags),
        fx_tiling(1.0),
    );
    fx_add_tagged(rib.place, shape, vec2u(fx_job.number, rib.strip));
}
