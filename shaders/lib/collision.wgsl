// Colliders are solved in turns. In a turn each collider of a run offers its hit, and the particle
// moves to the earliest and responds. So neither a corner nor a second bounce in one step lets it
// through. What is left of the step after the last hit is for `simulate` or the implied
// integration.

/// A particle that still has a hit ahead after so many stops there for this step.
const FX_MOST_TURNS: u32 = 12u;

struct FxContact {
    is_found: bool,
    hit: FxHit,
    collider: FxCollider,
    bounce: f32,
    friction: f32,
}

// Between runs these have their first values.
var<private> fx_earliest: FxContact;
var<private> fx_turn: u32;
/// How far the particle can go from where it began this turn, once it has responded, and be sure of
/// no further hit.
var<private> fx_clearance: f32 = FX_NEVER;
/// The normal of the surface that the particle last slid on.
var<private> fx_support: vec3f;

var<private> fx_run_start_fraction: f32;
/// A bit for each trigger that the particle has touched in this run.
var<private> fx_touched: u32;

/// Offers a collider's hit. One that is not in a run takes a turn by itself, and returns whether it
/// needs another.
fn fx_collide(hit: FxHit, bounce: f32, friction: f32) -> bool {
    if fx_collider.response == FX_TEST {
        fx_tell(hit);
        return false;
    }
    let bit = 1u << fx_collider.number;
    fx_touched |= select(0u, bit, fx_collider.was_touched && hit.seconds == 0.0);
    let is_spent = fx_collider.response == FX_TRIGGER && (fx_touched & bit) != 0u;
    let is_second = fx_earliest.is_found && hit.seconds < FX_NEVER;
    let drift = dot(abs(fx_collider.velocity), vec3f(remaining_seconds()));
    fx_clearance = min(fx_clearance, select(hit.clearance - drift, 0.0, is_second));
    let earliest = select(FX_NEVER, fx_earliest.hit.seconds, fx_earliest.is_found);
    if alive && !is_spent && hit.seconds < earliest {
        fx_earliest = FxContact(true, hit, fx_collider, bounce, friction);
    }
    if fx_collider.is_in_run {
        return false;
    }
    return fx_take_turn();
}

/// Responds to the earliest hit on offer. Returns whether there is another turn.
fn fx_take_turn() -> bool {
    let contact = fx_earliest;
    if fx_turn == 0u {
        has_hit = false;
        fx_run_start_fraction = simulated_frame_fraction;
    }
    fx_turn++;
    let start = position;
    if contact.is_found {
        fx_respond(contact);
    }
    // Most hits are far from every other shape, and then a turn that would find nothing is saved.
    let reach = dot(abs(position - start) + abs(velocity) * remaining_seconds(), vec3f(1.0));
    let is_clear = reach < fx_clearance;
    let goes_on = contact.is_found && alive && !is_clear && fx_turn <= FX_MOST_TURNS;
    fx_clearance = FX_NEVER;
    fx_earliest = FxContact();
    fx_turn = select(0u, fx_turn, goes_on);
    fx_sliding = select(0u, fx_sliding, goes_on);
    fx_support = select(vec3f(), fx_support, goes_on);
    return goes_on;
}

fn fx_respond(contact: FxContact) {
    let is_solid = contact.collider.response == FX_BOUNCE;
    // Only a solid pushes out a particle that began inside it.
    let is_moved = is_solid || contact.hit.seconds > 0.0;
    position = select(position, fx_hit_point(contact.hit), is_moved);
    simulated_frame_fraction += contact.hit.seconds / simulation_step;
    let before = velocity;
    var is_impact = true;
    if is_solid {
        is_impact = fx_deflect(contact);
    }
    let is_trigger = contact.collider.response == FX_TRIGGER;
    fx_touched |= select(0u, 1u << contact.collider.number, is_trigger);
    let loss = select(0.0, contact.collider.life_loss * lifetime, is_impact && fx_is_mortal);
    let is_worn_out = loss > 0.0 && loss + FX_TOLERANCE >= fx_life_left();
    let dies = contact.collider.response == FX_KILL || is_worn_out;
    age += min(loss, max(fx_life_left(), 0.0));
    if is_impact {
        let normal = contact.hit.surface.xyz;
        fx_note_impact(FxImpact(position, normal, before, velocity, remaining_seconds()));
    }
    alive = !dies;
    fx_death_ago = select(0.0, min(remaining_seconds(), delta_time), dies);
    if dies || fx_turn > FX_MOST_TURNS {
        simulated_frame_fraction = 1.0;
        fx_motion = vec3f();
        // One that is wedged between surfaces must not gather speed.
        velocity = select(velocity, contact.collider.velocity, !dies && any(fx_support != vec3f()));
    }
}

fn fx_note_impact(impact: FxImpact) {
    if fx_impacts == 0u {
        fx_first_impact = impact;
    }
    fx_last_impact = impact;
    fx_impacts++;
    if !has_hit {
        has_hit = true;
        hit_position = impact.position;
        hit_normal = impact.normal;
        hit_frame_fraction = simulated_frame_fraction - fx_run_start_fraction;
    }
}

/// Changes the velocity of a particle that stands on a solid. Returns whether that is an impact,
/// and not a rest.
fn fx_deflect(contact: FxContact) -> bool {
    let normal = contact.hit.surface.xyz;
    let incoming = velocity - contact.collider.velocity;
    let approach = -dot(incoming, normal);
    let along = incoming + normal * approach;
    let along_speed = length(along);
    // What this step's forces have added to the approach.
    let pressed = max(dot(fx_start_velocity - velocity, normal), 0.0);
    let is_near = contact.hit.start_gap <= contact.hit.skin + 0.5 * along_speed * simulation_step;
    let glides = contact.hit.is_glide && approach <= 0.5 * along_speed;
    // The margin allows for what a much shorter step left of an approach.
    let rests = is_near && (approach - pressed) * simulation_step <= 8.0 * contact.hit.skin;
    let is_impact = approach > 0.0 && !rests && !glides;

    // `velocity` is that of the middle of the step. Bouncing with that of the moment of the hit
    // makes the height the same at any frame rate, and lets the bounces die away.
    let lag = pressed * (remaining_seconds() / max(delta_time, 1e-12) - 0.5);
    let rebound = contact.bounce * (approach - lag);
    let bounces = is_impact && rebound > 0.6 * pressed + 1e-3 * along_speed;
    let kept = along * select(1.0, saturate(1.0 - contact.collider.grip), is_impact);

    var outgoing: vec3f;
    if bounces {
        let mirrored = kept + normal * (rebound - lag);
        outgoing = fx_scattered(mirrored, normal, contact.collider.roughness);
        fx_support = vec3f();
    } else {
        // Following a curve turns the velocity and takes nothing from it.
        let slide = kept * select(1.0, length(incoming) / max(along_speed, 1e-15), glides);
        outgoing = fx_slide(contact, slide) + normal * max(-approach, 0.0);
    }
    let after = outgoing + contact.collider.velocity;
    // An impact is no force, so the next hit of this step must not count it as one.
    fx_start_velocity += select(vec3f(), after - velocity, is_impact);
    velocity = after;
    return is_impact;
}

/// The velocity `along` a surface, less friction, and kept out of the last surface where the two
/// form a groove.
fn fx_slide(contact: FxContact, along: vec3f) -> vec3f {
    let normal = contact.hit.surface.xyz;
    let groove = cross(normal, fx_support);
    let squared = dot(groove, groove);
    let is_wedged = contact.hit.seconds == 0.0 && squared > 1e-4 && dot(along, fx_support) < 0.0;
    let bit = 1u << contact.collider.number;
    let seconds = select(0.0, remaining_seconds(), (fx_sliding & bit) == 0u);
    fx_sliding |= bit;
    fx_support = normal;
    let free = select(along, groove * dot(along, groove) / max(squared, 1e-4), is_wedged);
    return free * exp(-max(contact.friction, 0.0) * seconds);
}

/// `outgoing`, turned towards a random direction that also leaves the surface.
fn fx_scattered(outgoing: vec3f, normal: vec3f, roughness: f32) -> vec3f {
    let bits = hash(fx_scatter_seed + fx_impacts);
    let height = 2.0 * fx_fraction(bits) - 1.0;
    let turn = PI * (2.0 * fx_fraction(bits << 16u) - 1.0);
    let around = sqrt(max(1.0 - height * height, 0.0)) * vec2f(cos(turn), sin(turn));
    let anywhere = vec3f(around, height);
    let speed = length(outgoing);
    let blend = mix(outgoing, speed * normalize_or(normal + anywhere, normal), saturate(roughness));
    return select(outgoing, speed * normalize_or(blend, normal), roughness > 0.0);
}
