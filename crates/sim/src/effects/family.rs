//! An effect and its child effects on their way into a simulation. They are built a piece at a
//! time, on any thread.

use std::sync::Arc;

use emberwake_compiler::CompiledEffect;

use crate::effects::blueprint::{Blueprint, Common};
use crate::error::Error;

/// Begins families for one simulation.
#[derive(Clone, Debug)]
pub struct FamilyBuilder(pub(crate) Arc<Common>);

impl FamilyBuilder {
    /// A family that has its buffers, and no kernel yet.
    pub fn begin(&self, compiled: &Arc<CompiledEffect>) -> Result<Family, Error> {
        let mut family = Family {
            members: Vec::new(),
        };
        family.add(&self.0, compiled)?;
        Ok(family)
    }

    /// Fails unless it began `family`.
    pub fn check_own(&self, family: &Family) -> Result<(), Error> {
        let is_own = |member: &Member| Arc::ptr_eq(&member.blueprint.common, &self.0);
        if !family.members.iter().all(is_own) {
            return Err(Error::Invalid(
                "this effect was built by the loader of another engine".into(),
            ));
        }
        Ok(())
    }
}

#[derive(Debug)]
pub(crate) struct Member {
    pub blueprint: Blueprint,
    /// For each child effect of the compiled effect, an index into the members.
    pub children: Vec<usize>,
}

/// What [`Simulation::load`](crate::Simulation::load) takes.
#[derive(Debug)]
pub struct Family {
    /// Children come before their parents. One that is used twice is there once.
    pub(crate) members: Vec<Member>,
}

impl Family {
    /// Builds one kernel. Returns false if none was lacking.
    pub fn build_next(&mut self) -> Result<bool, Error> {
        for member in &mut self.members {
            if member.blueprint.build_next_kernel()? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn add(
        &mut self,
        common: &Arc<Common>,
        compiled: &Arc<CompiledEffect>,
    ) -> Result<usize, Error> {
        let is_same = |member: &Member| Arc::ptr_eq(&member.blueprint.compiled, compiled);
        if let Some(known) = self.members.iter().position(is_same) {
            return Ok(known);
        }
        let blueprint = Blueprint::new(common, compiled)?;
        let mut children = Vec::new();
        for child in &compiled.children {
            children.push(self.add(common, &child.effect)?);
        }
        self.members.push(Member {
            blueprint,
            children,
        });
        Ok(self.members.len() - 1)
    }
}
