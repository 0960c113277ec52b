// The view's uniform, for all shaders but the list kernels, which work on a copy.

@group(0) @binding(0) var<uniform> fx_view: FxView;
