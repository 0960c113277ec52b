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

/// Adds a rib of the strip that begins at place `strip` of the row. `travelled` is its distance
/// from the strip's start.
fn fx_add_rib(strip: u32, place: u32, centre: vec3f, travelled: f32, is_turned: bool) {
    var axis = vec3f();
    var width = fx_own_width() * fx_width_scale();
    if is_turned {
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
    // A negative width turns the texture round. A fixed axis is mirrored already.
    let side = select(fx_handedness(), 1.0, any(axis != vec3f()));
    let is_tiled = fx_tiling_size.y > 0.0;
    let along = select(strip_fraction, travelled, is_tiled);
    let shape = FxShape(
        centre,
        axis,
        vec3f(0.5 * width * widening * side, along, f32(is_tiled)),
        // The tip of a taper is no fainter than the rest, because the fade is interpolated along
        // its segment.
        fx_faded(fx_color_at(centre), select(1.0, 1.0 / widening, width > 0.0), fx_job.flags),
        fx_tiling(1.0),
    );
    fx_add(place, shape, vec2u(fx_job.number, fx_row_place() + strip));
}
