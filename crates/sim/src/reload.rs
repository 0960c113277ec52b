//! Putting a new version of an effect under the old one's handle and instances.

use crate::error::Error;
use crate::handles::{EffectId, InstanceId};
use crate::population::Population;

/// Gives `effect` the version that was loaded as `fresh`, which gets the old one in exchange.
///
/// Where the two have equal plans, the particles live on. Otherwise the instances restart.
pub(crate) fn exchange(
    population: &mut Population,
    effect: EffectId,
    fresh: EffectId,
) -> Result<(), Error> {
    let effects = &population.effects;
    let roots: Vec<_> = effects.instances(effect)?.collect();
    let mut pairs: Vec<_> = effects
        .family(effect)
        .into_iter()
        .zip(effects.family(fresh))
        .collect();
    pairs.sort_unstable();
    pairs.dedup();
    let blueprint = |effect: EffectId| &effects.loaded[effect].blueprint;
    if pairs
        .iter()
        .all(|&(old, new)| blueprint(old).has_shape_of(blueprint(new)))
    {
        for (old, new) in pairs {
            swap_blueprints(population, old, new);
        }
        for root in roots {
            population.place_children(root, false, |_| true);
        }
    } else {
        population.effects.reserve(fresh, roots.len() as u32)?;
        move_instances(population, &roots, effect, fresh);
    }
    Ok(())
}

fn swap_blueprints(population: &mut Population, effect: EffectId, fresh: EffectId) {
    let Some([kept, spare]) = population.effects.loaded.get_disjoint_mut([effect, fresh]) else {
        return;
    };
    std::mem::swap(&mut kept.blueprint, &mut spare.blueprint);
    for set in &mut kept.sets {
        set.bind(&kept.blueprint);
    }
    for id in kept.instances() {
        let params = &mut population.instances.change(id).params;
        params.carry_over(&spare.blueprint.compiled, &kept.blueprint.compiled);
    }
}

/// Restarts `roots` in what `fresh` holds, which takes over the handle `effect`.
fn move_instances(
    population: &mut Population,
    roots: &[InstanceId],
    effect: EffectId,
    fresh: EffectId,
) {
    for &root in roots {
        population.vacate(root);
    }
    if let Some([old, new]) = population.effects.loaded.get_disjoint_mut([effect, fresh]) {
        for &root in roots {
            let params = &mut population.instances[root].params;
            params.carry_over(&old.blueprint.compiled, &new.blueprint.compiled);
        }
        std::mem::swap(old, new);
    }
    for &root in roots {
        population.occupy(root);
    }
}
