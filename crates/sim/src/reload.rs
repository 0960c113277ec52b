//! Putting a new version of an effect under the old one's handle and instances.

use crate::error::Error;
use crate::handles::{EffectId, InstanceId};
use crate::instances::course::CatchUp;
use crate::pools::set::PoolSet;
use crate::population::Population;

/// Gives `effect` the version that was loaded as `fresh`, which gets the old one in exchange.
///
/// Where the new version has the same plan, or only more slots, the particles live on. Otherwise
/// each instance catches up to its present time in it.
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
    let lives_on = |&(old, new): &(EffectId, EffectId)| {
        let (old, new) = (&effects.loaded[old], &effects.loaded[new].blueprint);
        let fits = |set: &PoolSet| set.rows.used() <= new.most_rows;
        new.extends(&old.blueprint) && old.sets.iter().all(fits)
    };
    if pairs.iter().all(lives_on) {
        widen_pools(population, &pairs)?;
        for (old, new) in pairs {
            swap_blueprints(population, old, new);
        }
        for root in roots {
            population.place_children(root, false, |_| true);
        }
    } else {
        let awake = population.effects.loaded[effect].seated().count();
        population.effects.reserve(fresh, awake as u32)?;
        move_instances(population, &roots, effect, fresh);
    }
    population.forget_detail(effect);
    Ok(())
}

/// Gives the pools of each old version the rows of the new one. If that fails, none has changed.
fn widen_pools(population: &mut Population, pairs: &[(EffectId, EffectId)]) -> Result<(), Error> {
    let loaded = &mut population.effects.loaded;
    let mut successors = Vec::new();
    for &(old, new) in pairs {
        let blueprint = &loaded[new].blueprint;
        if blueprint.plan() != loaded[old].blueprint.plan() {
            for (index, set) in loaded[old].sets.iter().enumerate() {
                let rows = set.rows.used().max(1);
                successors.push((old, index, set.successor(blueprint, rows)?));
            }
        }
    }
    for (effect, index, successor) in successors {
        loaded[effect].sets[index].move_into(successor);
    }
    Ok(())
}

fn swap_blueprints(population: &mut Population, effect: EffectId, fresh: EffectId) {
    let Some([kept, spare]) = population.effects.loaded.get_disjoint_mut([effect, fresh]) else {
        return;
    };
    std::mem::swap(&mut kept.blueprint, &mut spare.blueprint);
    kept.reaches.clear();
    for set in &mut kept.sets {
        set.bind(&kept.blueprint);
    }
    for id in kept.instances() {
        let params = &mut population.instances.change(id).params;
        params.carry_over(
            &spare.blueprint.compiled,
            &kept.blueprint.compiled,
            population.origin.as_vec3(),
        );
    }
}

/// Moves `roots` to what `fresh` holds, which takes over the handle `effect`.
fn move_instances(
    population: &mut Population,
    roots: &[InstanceId],
    effect: EffectId,
    fresh: EffectId,
) {
    let mut were_awake = Vec::new();
    for &root in roots {
        were_awake.push(population.instances[root].seat.is_some());
        population.vacate(root);
    }
    if let Some([old, new]) = population.effects.loaded.get_disjoint_mut([effect, fresh]) {
        for &root in roots {
            let params = &mut population.instances[root].params;
            params.carry_over(
                &old.blueprint.compiled,
                &new.blueprint.compiled,
                population.origin.as_vec3(),
            );
        }
        std::mem::swap(old, new);
    }
    for (&root, is_awake) in roots.iter().zip(were_awake) {
        occupy_at_present(population, root, is_awake);
    }
}

/// Gives an instance a new row, in which it has lived as it did in the old one.
fn occupy_at_present(population: &mut Population, root: InstanceId, is_awake: bool) {
    let now = population.clock.now;
    let instance = &mut population.instances[root];
    let present = instance.present(now);
    let (course, milestones, is_finished) =
        (instance.course, instance.milestones, instance.is_finished);
    population.occupy(root, is_awake);
    population
        .instances
        .for_family(root, &mut |instances, member| {
            let instance = &mut instances[member];
            instance.course.plays = course.plays;
            instance.milestones = milestones;
            instance.is_finished = is_finished;
            instance.catch_ups.clear();
            // One that has finished has nothing to show, and takes its time in one step.
            instance.relive(
                0.0,
                present,
                if is_finished { 1 } else { CatchUp::MOST_STEPS },
            );
            instances.review_pace(member);
        });
}
