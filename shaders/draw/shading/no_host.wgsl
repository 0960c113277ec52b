// The host's function, where the host gives none.

fn host_color(pixel: HostPixel) -> vec4f {
    return pixel.color;
}
