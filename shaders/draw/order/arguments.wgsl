// Writing the arguments of a draw call.

@group(0) @binding(7) var<storage, read_write> fx_batches: array<FxBatch>;

/// Has batch `number` draw a quad for each of `count` entries of `fx_order`, from `first` on.
fn fx_set_quads(number: u32, first: u32, count: u32, is_fitted: bool) {
    let quad_indices = select(FX_RECTANGLE_INDICES, FX_OCTAGON_INDICES, is_fitted);
    fx_batches[number].index_count = min(count, FX_RUN) * quad_indices;
    fx_batches[number].instance_count = (count + FX_RUN - 1u) / FX_RUN;
    fx_batches[number].first_index = select(0u, FX_RECTANGLE_INDICES * FX_RUN, is_fitted);
    fx_batches[number].first = first;
    fx_batches[number].count = count;
    fx_batches[number].is_fitted = u32(is_fitted);
    fx_batches[number].is_cut = 0u;
}
