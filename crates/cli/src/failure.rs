//! Messages on standard error, and the exit status that goes with a failure.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::ExitCode;

use emberwake::{Diagnostic, Diagnostics};

/// A mistake in the call that shows only once the effect has been read, such as an unknown param.
/// It exits with 2.
#[derive(Debug)]
pub struct UsageError(pub String);

impl Display for UsageError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for UsageError {}

/// As `eprintln!`, which panics where nobody is listening.
pub fn tell(message: impl Display) {
    writeln!(io::stderr(), "{message}").ok();
}

/// Shows the engine's warnings. `RUST_LOG` can ask for more, such as the graphics driver's.
pub fn log_to_standard_error() {
    // Every command reads its view's report itself, and an export first tries again.
    let filter = "emberwake=warn,emberwake_render::view=off";
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or(filter))
        .format(|out, record| {
            let level = match record.level() {
                log::Level::Warn => "warning: ".into(),
                other => format!("{other}: ").to_lowercase(),
            };
            // A diagnostic brings its own level.
            let message = record.args().to_string();
            writeln!(out, "{level}{}", message.trim_start_matches(&level))
        })
        .init();
}

/// Tells the user of `error`, and gives the status to exit with.
pub fn report(error: &anyhow::Error) -> ExitCode {
    // The reader has all that it wants, as with `| head`.
    if let Some(error) = error.downcast_ref::<io::Error>()
        && error.kind() == io::ErrorKind::BrokenPipe
    {
        return ExitCode::SUCCESS;
    }
    let cause = error.root_cause();
    if cause.is::<Diagnostics>()
        || cause.is::<Diagnostic>()
        || matches!(cause.downcast_ref(), Some(emberwake::Error::Effect(_)))
    {
        tell(cause);
    } else {
        // The library names its own setting.
        tell(format!("error: {error:#}").replace("`Settings::memory_budget`", "--memory-budget"));
    }
    if error.is::<UsageError>() {
        ExitCode::from(2)
    } else {
        ExitCode::FAILURE
    }
}
