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

var<private> fx_earliest: FxContact;
/// How far the particle can go from where it began this turn, once it has responded, and be sure of
/// no further hit.
var<private> fx_clearance: f32;

// Between runs these two are 0.
var<private> fx_turn: u32;
/// The normal of the surface that the particle last slid on.
var<private> fx_support: vec3f;

var<private> fx_run_start_fraction: f32;
/// The forces as the run found them, before any surface held or slowed the particle.
var<private> fx_free_motion: FxMotion;
/// A bit for each trigger that the particle has touched in this run.
var<private> fx_touched: u32;

/// Nothing passes from one turn to the next through these. So a driver sees which of a contact's
/// fields are constants, and drops the code for them.
fn fx_begin_turn() {
    fx_earliest = FxContact();
    fx_clearance = FX_NEVER;
}

/// Offers a collider's hit. One that is not in a run takes a turn by itself, and returns whether it
/// needs another.
fn fx_collide(hit: FxHit, bounce: f32, friction: f32) -> bool {
    if fx_collider.response == FX_TEST {
        fx_tell(hit);
        return false;
    }
    if !fx_collider.is_in_run {
        fx_begin_turn();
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
        fx_follow_statements();
        fx_free_motion = fx_motion;
        fx_has_moved = true;
    }
    fx_turn++;
    let start = position;
    if contact.is_found {
        fx_respond(contact);
    }
    // Most hits are far from every other shape, and then a turn that would find nothing is saved.
    let reach = dot(abs(position - start) + abs(fx_motion.mean) * remaining_seconds(), vec3f(1.0));
    let is_clear = reach < fx_clearance;
    let goes_on = contact.is_found && alive && !is_clear && fx_turn <= FX_MOST_TURNS;
    fx_turn = select(0u, fx_turn, goes_on);
    fx_sliding = select(0u, fx_sliding, goes_on);
    fx_support = select(vec3f(), fx_support, goes_on);
    return goes_on;
}

/// When the particle reaches the surface of a hit. The shapes test a straight line, but under a
/// force the path to the same end is curved, and so crosses at another time.
fn fx_arrival(contact: FxContact) -> f32 {
    let normal = contact.hit.surface.xyz;
    let closing = dot(contact.collider.velocity - fx_motion.start, normal);
    let mean_closing = dot(contact.collider.velocity - fx_motion.mean, normal);
    let pull = 2.0 * (mean_closing - closing) / max(fx_motion.seconds, 1e-12);
    let gap = mean_closing * contact.hit.seconds;
    let speed = sqrt(max(closing * closing + 2.0 * pull * gap, 0.0));
    let falling = 2.0 * gap / max(closing + speed, 1e-20);
    let hopping = (speed - closing) / max(pull, 1e-20);
    let curved = min(select(hopping, falling, closing > 0.0), remaining_seconds());
    let is_curved = mean_closing > 0.0 && pull != 0.0 && !contact.hit.is_glide;
    return select(contact.hit.seconds, curved, is_curved);
}

/// Takes the particle along its path to a hit.
fn fx_move_to(contact: FxContact) {
    let normal = contact.hit.surface.xyz;
    let is_solid = contact.collider.response == FX_BOUNCE;
    // Only a solid pushes out a particle that began inside it.
    let is_moved = is_solid || contact.hit.seconds > 0.0;
    let seconds = select(0.0, fx_arrival(contact), is_moved);
    let course = fx_course_ahead(seconds);
    let on_line = fx_hit_point(contact.hit);
    let aside = course.mean * seconds - fx_motion.mean * contact.hit.seconds;
    let carried = contact.collider.velocity * (seconds - contact.hit.seconds);
    position = select(position, on_line + aside + normal * dot(carried - aside, normal), is_moved);
    simulated_frame_fraction += seconds / simulation_step;
    fx_motion.start = course.end;
    fx_motion.seconds = max(fx_motion.seconds - seconds, 0.0);
}

fn fx_respond(contact: FxContact) {
    fx_move_to(contact);
    let before = fx_motion.start;
    var is_impact = true;
    if contact.collider.response == FX_BOUNCE {
        is_impact = fx_deflect(contact);
    }
    let is_trigger = contact.collider.response == FX_TRIGGER;
    fx_touched |= select(0u, 1u << contact.collider.number, is_trigger);
    let loss = select(0.0, contact.collider.life_loss * lifetime, is_impact && fx_is_mortal);
    let is_fatal = loss > 0.0 && loss + FX_TOLERANCE >= fx_life_left();
    let dies = contact.collider.response == FX_KILL || is_fatal;
    age += min(loss, max(fx_life_left(), 0.0));
    if is_impact {
        let ago = remaining_seconds() + fx_later;
        fx_note_impact(FxImpact(position, contact.hit.surface.xyz, before, fx_motion.start, ago));
        fx_pass_corner();
    }
    alive = !dies;
    fx_death_ago = select(0.0, min(remaining_seconds(), delta_time), dies);
    if dies || fx_turn > FX_MOST_TURNS {
        simulated_frame_fraction = 1.0;
        fx_motion.seconds = 0.0;
        // One that is wedged between surfaces must not gather speed.
        let is_wedged = !dies && any(fx_support != vec3f());
        fx_motion.start = select(fx_motion.start, contact.collider.velocity, is_wedged);
    }
    fx_solve_motion();
    // A path that curves can come back to the very surface that it has left.
    let leaving = dot(fx_motion.mean - contact.collider.velocity, contact.hit.surface.xyz);
    if leaving * fx_motion.seconds < -contact.hit.skin {
        fx_clearance = 0.0;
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

/// A particle that forces press against a surface comes to rest on it if it arrives no faster than
/// they would make it in this many seconds. That is more than a sub-step's hop over a bulge gives.
const FX_RESTING_SECONDS: f32 = 0.04;
/// It stays down if it would leave no faster than they take away in this many.
const FX_SETTLING_SECONDS: f32 = 0.01;

/// What statements have added to the `approach` of a surface in this update, or in the last one,
/// after its colliders. That shows in how deep the particle lies.
fn fx_kicked(contact: FxContact, approach: f32) -> f32 {
    let sunk = -(contact.hit.start_gap + contact.hit.skin) / simulation_step;
    let earlier = select(0.0, sunk, sunk <= 1.05 * approach);
    return max(max(-dot(fx_kick, contact.hit.surface.xyz), earlier), 0.0);
}

/// Changes the motion of a particle that stands on a solid. Returns whether that is an impact, and
/// not a rest.
fn fx_deflect(contact: FxContact) -> bool {
    let normal = contact.hit.surface.xyz;
    let incoming = fx_motion.start - contact.collider.velocity;
    let approach = -dot(incoming, normal);
    let along = incoming + normal * approach;
    let along_speed = length(along);

    // A statement's force has acted for the whole update, and the particle has moved as if with
    // the velocity of its middle. `lag` is the difference from the moment of the hit.
    let kicked = fx_kicked(contact, approach);
    let lag = kicked * (remaining_seconds() / max(delta_time, 1e-12) - 0.5);
    let forces = fx_free_motion.acceleration - fx_free_motion.drag * fx_motion.start;
    let pressing = max(-dot(forces, normal), 0.0) + kicked / max(delta_time, 1e-12);
    let is_near = contact.hit.start_gap <= contact.hit.skin + 0.5 * along_speed * simulation_step;
    // The margin allows for rounding.
    let lies_still = is_near && (approach - kicked) * simulation_step <= 8.0 * contact.hit.skin;
    let glides = contact.hit.is_glide && approach <= 0.5 * along_speed;
    let is_impact = approach - lag > FX_RESTING_SECONDS * pressing && !lies_still && !glides;

    let rebound = min(contact.bounce * (approach - lag), FX_STRONGEST);
    let settling = max(FX_SETTLING_SECONDS * pressing, 0.6 * kicked) + 1e-3 * along_speed;
    let kept = along * select(1.0, saturate(1.0 - contact.collider.grip), is_impact);
    if is_impact && rebound > settling {
        let mirrored = kept + normal * (rebound - lag);
        let outgoing = fx_scattered(mirrored, normal, contact.collider.roughness);
        fx_motion.start = outgoing + contact.collider.velocity;
        fx_motion.acceleration = fx_free_motion.acceleration;
        fx_motion.drag = fx_free_motion.drag;
        fx_support = vec3f();
        fx_sliding = 0u;
    } else {
        // Following a curve turns the velocity and takes nothing from it. The forces do work over
        // the way back to the surface too.
        let work = -dot(forces, normal) * contact.hit.surface.w;
        let speed = sqrt(max(dot(incoming, incoming) + 2.0 * work, 0.0));
        let turned = kept * select(1.0, speed / max(along_speed, 1e-15), glides);
        fx_slide(contact, turned, max(-approach, 0.0));
    }
    return is_impact;
}

/// Goes on `along` a surface, and `leaving` it, which bears what presses on it and adds friction.
/// Where it forms a groove with the last surface, the particle follows the groove.
fn fx_slide(contact: FxContact, along: vec3f, leaving: f32) {
    let normal = contact.hit.surface.xyz;
    let carrying = contact.collider.velocity;
    var relative = along + normal * leaving;
    var forces = fx_motion.acceleration - fx_motion.drag * carrying;
    let lift = 2.0 * leaving / max(fx_motion.seconds, 1e-12);
    forces += normal * max(-dot(forces, normal) - lift, 0.0);

    let groove = cross(normal, fx_support);
    let squared = dot(groove, groove);
    let heading = relative + 0.5 * fx_motion.seconds * forces;
    if contact.hit.seconds == 0.0 && squared > 1e-4 && dot(heading, fx_support) < 0.0 {
        relative = groove * dot(relative, groove) / squared;
        forces = groove * dot(forces, groove) / squared;
    }
    let bit = 1u << contact.collider.number;
    let friction = clamp(contact.friction, 0.0, FX_STRONGEST);
    fx_motion.drag += select(0.0, friction, (fx_sliding & bit) == 0u);
    fx_motion.acceleration = forces + fx_motion.drag * carrying;
    fx_motion.start = relative + carrying;
    fx_sliding |= bit;
    fx_support = normal;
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
