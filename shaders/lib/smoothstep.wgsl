// What an effect's `smoothstep` becomes. SPIR-V and MSL leave the built-in one undefined unless its
// first edge is the lower. These fall where the edges are reversed, and step where they are equal.

fn fx_smooth1(start: f32, end: f32, at: f32) -> f32 {
    let is_step = start == end;
    let along = saturate((at - start) / select(end - start, 1.0, is_step));
    return select(along * along * (3.0 - 2.0 * along), step(start, at), is_step);
}

fn fx_smooth2(start: vec2f, end: vec2f, at: vec2f) -> vec2f {
    return vec2f(fx_smooth1(start.x, end.x, at.x), fx_smooth1(start.y, end.y, at.y));
}

fn fx_smooth3(start: vec3f, end: vec3f, at: vec3f) -> vec3f {
    return vec3f(fx_smooth2(start.xy, end.xy, at.xy), fx_smooth1(start.z, end.z, at.z));
}

fn fx_smooth4(start: vec4f, end: vec4f, at: vec4f) -> vec4f {
    return vec4f(fx_smooth3(start.xyz, end.xyz, at.xyz), fx_smooth1(start.w, end.w, at.w));
}
