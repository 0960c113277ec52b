//! `emberwake bench`.
//!
//! A scenario names a [`Workload`]. A `runner` plays that frame by frame while `timing` times it,
//! `measure` takes the medians and checks that the work was done, and `report` prints them.

mod battle;
mod cold;
mod effects;
mod floor;
mod measure;
mod phases;
mod report;
mod runner;
mod scenarios;
mod timing;
mod workload;
mod world;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use emberwake::{Diagnostic, wgpu};
use emberwake_effect::{limits, nearest};
use emberwake_viewer::Headless;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use self::scenarios::{SCENARIOS, Scenario, Tier};
use self::workload::Workload;
use crate::failure::UsageError;
use crate::open;
use crate::values::{Assignment, number, whole};

#[derive(clap::Args)]
#[command(after_help = scenarios::help())]
pub struct Args {
    /// Scenarios, effect files or built-in effects [default: the usual scenarios]
    #[arg(value_name = "SCENARIO or EFFECT")]
    names: Vec<PathBuf>,
    /// Run the extra scenarios too
    #[arg(long, conflicts_with = "names")]
    all: bool,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    /// Multiplies the sizes of the scenarios, which are about ten times smaller on a software
    /// adapter
    #[arg(long, value_name = "F", default_value = "1", value_parser = number(1e-3, 1e3))]
    scale: f64,
    /// Instances of each effect
    #[arg(long, value_name = "K", value_parser = whole(1, limits::INSTANCES as u32))]
    #[arg(requires = "names")]
    instances: Option<u32>,
    /// Set a param of each effect; may be repeated
    #[arg(long, value_name = "NAME=VALUE", requires = "names")]
    set: Vec<Assignment>,
    /// Frames to time, after the warm-up
    #[arg(long, value_name = "N", default_value = "60", value_parser = whole(1, 1_000_000))]
    frames: u32,
}

/// What a name on the command line stands for.
enum Subject {
    Scenario(&'static Scenario),
    Effect(String, Box<Workload>),
}

impl Subject {
    /// A scenario goes before a built-in effect of its name, unless a flag that only effects take
    /// is given.
    fn named(argument: &Path, args: &Args) -> Result<Self> {
        let name: &str = &argument.to_string_lossy();
        let is_effect = args.instances.is_some() || !args.set.is_empty();
        let scenario = SCENARIOS
            .iter()
            .find(|known| known.name.eq_ignore_ascii_case(name));
        match (scenario, open::locate(argument)) {
            (Some(scenario), _) if !is_effect => Ok(Self::Scenario(scenario)),
            (Some(_), Err(_)) => Err(UsageError(format!(
                "`{name}` is a scenario, which takes --scale, not --instances or --set"
            ))
            .into()),
            (None, Err(unknown)) => {
                let Some(near) = nearest(name, SCENARIOS.iter().map(|known| known.name)) else {
                    return Err(unknown.into());
                };
                let unknown = Diagnostic::unplaced(format!("unknown scenario `{name}`"));
                Err(unknown.help(format!("did you mean `{near}`?")).into())
            }
            (_, Ok(_)) => {
                let effect = open::effect(argument)?;
                let instances = args.instances.unwrap_or(1);
                let workload = Workload::of_effect(effect, instances, &args.set)?;
                Ok(Self::Effect(name.into(), workload.into()))
            }
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let mut subjects: Vec<Subject> = args
        .names
        .iter()
        .map(|name| Subject::named(name, args))
        .collect::<Result<_>>()?;
    let adapter = Headless::new()?.adapter.get_info();
    let is_software = adapter.device_type == wgpu::DeviceType::Cpu;
    if subjects.is_empty() {
        let is_wanted = |scenario: &&Scenario| match scenario.tier {
            Tier::Usual => true,
            Tier::UsualOnGpu => args.all || !is_software,
            Tier::Extra => args.all,
        };
        subjects.extend(SCENARIOS.iter().filter(is_wanted).map(Subject::Scenario));
    }

    let bar = ProgressBar::new(subjects.len() as u64)
        .with_style(ProgressStyle::with_template(
            "{msg:16} {wide_bar} {pos}/{len}",
        )?)
        .with_finish(ProgressFinish::AndClear);
    let mut results = Vec::new();
    // One that fails does not cost the figures of the others.
    let mut faults = Vec::new();
    let is_alone = subjects.len() == 1;
    for subject in bar.wrap_iter(subjects.into_iter()) {
        let (name, workload) = match subject {
            Subject::Scenario(scenario) => (
                scenario.name.into(),
                scenario.workload(is_software, args.scale)?,
            ),
            Subject::Effect(name, workload) => (name, *workload),
        };
        bar.set_message(name.clone());
        let outcome = measure::measure(&name, &workload, args.frames);
        match outcome.with_context(|| format!("cannot time `{name}`")) {
            Ok(result) => {
                faults.extend(result.shortfall(&workload));
                results.push(result);
            }
            Err(error) if is_alone => return Err(error),
            Err(error) => faults.push(format!("{error:#}")),
        }
    }
    bar.finish_and_clear();
    report::print(&adapter.name, is_software, &results, args.json)?;
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}
