//! The checks, and the report of them. It is written as it goes, so a driver that crashes leaves
//! the part before.

use std::io::{self, Write};

use emberwake::wgpu;

/// A number that was found, and what it should have been.
pub struct Check {
    name: &'static str,
    expected: f64,
    found: f64,
    tolerance: f64,
}

impl Check {
    pub fn near(name: &'static str, expected: f64, tolerance: f64, found: f64) -> Self {
        Self {
            name,
            expected,
            found,
            tolerance,
        }
    }

    pub fn count(name: &'static str, expected: u64, found: u64) -> Self {
        Self::near(name, expected as f64, 0.0, found as f64)
    }

    /// A check of whichever of `values` is furthest from `expected`. It fails if there are none.
    pub fn worst(
        name: &'static str,
        expected: f64,
        tolerance: f64,
        values: impl Iterator<Item = f64>,
    ) -> Self {
        let error = |value: &f64| (value - expected).abs();
        let worst = values.max_by(|a, b| error(a).total_cmp(&error(b)));
        Self::near(name, expected, tolerance, worst.unwrap_or(f64::NAN))
    }
}

pub struct Report<W> {
    out: W,
    /// Multiplies each check's tolerance.
    leniency: f64,
    passed: u32,
    failed: u32,
}

impl<W: Write> Report<W> {
    fn new(out: W, leniency: f64) -> Self {
        Self {
            out,
            leniency,
            passed: 0,
            failed: 0,
        }
    }

    /// Writes what a reader needs to know of the machine.
    pub fn begin(mut out: W, adapter: &wgpu::Adapter, leniency: f64) -> io::Result<Self> {
        use std::env::consts::{ARCH, OS};
        let info = adapter.get_info();
        let limits = adapter.limits();
        writeln!(
            out,
            "emberwake {} on {OS} {ARCH}",
            env!("CARGO_PKG_VERSION")
        )?;
        writeln!(
            out,
            "adapter: {} ({:?}, {:04x}:{:04x})",
            info.name, info.device_type, info.vendor, info.device
        )?;
        writeln!(out, "driver:  {} {}", info.driver, info.driver_info)?;
        writeln!(out, "backend: {}", info.backend)?;
        writeln!(out, "limits:")?;
        macro_rules! write_limits {
            ($($limit:ident),*) => {$(
                writeln!(out, "  {} = {}", stringify!($limit), limits.$limit)?;
            )*};
        }
        write_limits!(
            max_buffer_size,
            max_storage_buffer_binding_size,
            max_storage_buffers_per_shader_stage,
            max_compute_invocations_per_workgroup,
            max_compute_workgroup_storage_size,
            max_compute_workgroups_per_dimension,
            max_texture_dimension_2d
        );
        Ok(Self::new(out, leniency))
    }

    pub fn heading(&mut self, title: &str) -> io::Result<()> {
        writeln!(self.out, "\n{title}")
    }

    /// Adds a group's checks. A group that could not run is one failure.
    pub fn add(&mut self, checks: anyhow::Result<Vec<Check>>) -> io::Result<()> {
        match checks {
            Ok(checks) => checks.iter().try_for_each(|check| self.add_check(check)),
            Err(error) => {
                self.failed += 1;
                writeln!(self.out, "  FAIL  {error:#}")
            }
        }
    }

    fn add_check(&mut self, check: &Check) -> io::Result<()> {
        let tolerance = check.tolerance * self.leniency;
        let verdict = if (check.found - check.expected).abs() <= tolerance {
            self.passed += 1;
            "ok"
        } else {
            self.failed += 1;
            "FAIL"
        };
        let mut expected = (check.expected as f32).to_string();
        if tolerance > 0.0 {
            expected += &format!(" +- {}", tolerance as f32);
        }
        let (name, found) = (check.name, check.found as f32);
        writeln!(
            self.out,
            "  {verdict:4}  {name:48} expected {expected:16} found {found}"
        )
    }

    /// Writes the totals, and gives the number of failures.
    pub fn end(mut self) -> io::Result<u32> {
        writeln!(self.out, "\n{} passed, {} failed", self.passed, self.failed)?;
        Ok(self.failed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_missing_or_meaningless_value_fails_and_so_does_an_error() -> io::Result<()> {
        let worst = |values: &[f64]| Check::worst("", 1.0, 0.1, values.iter().copied());
        let mut report = Report::new(Vec::new(), 1.0);
        report.add(Ok(vec![worst(&[0.95, 1.05]), Check::count("", 7, 7)]))?;
        assert_eq!([report.passed, report.failed], [2, 0]);
        report.add(Ok(vec![
            worst(&[1.05, 0.8]),
            worst(&[f64::NAN, 1.0]),
            worst(&[]),
            Check::count("", 7, 8),
        ]))?;
        report.add(Err(anyhow::anyhow!("refused")))?;
        assert_eq!(report.end()?, 5);
        Ok(())
    }
}
