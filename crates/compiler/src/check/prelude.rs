//! The generated declarations that an effect's own code can mention. They are the same when it is
//! checked and in every shader that runs it.

use emberwake_effect::Space;

use super::constants::Constants;
use super::scope::Scope;
use crate::library::names::{PARAMS, SOURCE};
use crate::library::snippets::{count, member, private_struct, switch};

pub(crate) fn prelude(
    scope: &Scope,
    constants: &Constants,
    host_events: usize,
    space: Space,
) -> String {
    let params = scope.params.iter();
    let params: String = params
        .map(|param| member(&param.name, param.default.ty().wgsl()))
        .collect();
    let source = scope.attributes.public();
    let source: String = source
        .map(|attribute| member(&attribute.name, attribute.ty().wgsl()))
        .collect();
    [
        private_struct("FxParams", PARAMS, &params),
        private_struct("FxSource", SOURCE, &source),
        constants.wgsl(),
        count("FX_HOST_EVENTS", host_events),
        switch("FX_WORLD_SPACE", space == Space::World),
    ]
    .concat()
}
