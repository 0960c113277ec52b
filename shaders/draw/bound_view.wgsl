@group(0) @binding(0) var<uniform> fx_view: FxView;
