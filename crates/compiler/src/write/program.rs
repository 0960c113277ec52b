//! Generated WGSL, and its linking into whole modules.

use std::sync::Arc;

use emberwake_shaders::File;

use crate::check::scope::Scope;
use crate::library::declarations::declarations;
use crate::library::link::Linker;
use crate::plan::step::HOST_FILE;

/// Generated WGSL that still has to be joined with the library files that it uses.
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) code: String,
    /// The fixed files that call the code.
    pub(crate) files: &'static [File],
    pub(crate) scope: Arc<Scope>,
}

impl Program {
    /// The whole module, with the pool's buffers in bind group 0.
    pub fn wgsl(&self) -> String {
        self.link_with(&self.scope.linker(), 0, "", &[])
    }

    /// The whole module, with the pool's buffers in bind group `group`, the text `extra`, and the
    /// engine's `files`. Whatever those use from `lib/` and `blocks/` is added too.
    pub fn link(&self, group: u32, extra: &str, files: &[File]) -> String {
        self.link_with(&self.scope.linker(), group, extra, files)
    }

    /// A reader joined with a host's own `wgsl`, whose names hide the engine's as an effect's do.
    pub fn link_for_host(&self, group: u32, wgsl: &str) -> String {
        let mut own_names = self.scope.own_names.clone();
        own_names.extend(
            declarations(wgsl)
                .into_iter()
                .map(|declaration| declaration.name),
        );
        let linker = Linker {
            own_names: &own_names,
            ..self.scope.linker()
        };
        self.link_with(&linker, group, wgsl, &[HOST_FILE])
    }

    fn link_with(&self, linker: &Linker<'_>, group: u32, extra: &str, files: &[File]) -> String {
        let code = format!("{}{extra}", self.code);
        let dependencies = linker.dependencies(&code, group, &[self.files, files].concat());
        code + &dependencies
    }
}
