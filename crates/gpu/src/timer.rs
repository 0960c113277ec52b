//! Timestamps at the start and the end of passes.

/// Hands out the host's queries, a pair for each pass.
#[derive(Debug, Default)]
pub struct PassTimer {
    queries: Option<wgpu::QuerySet>,
    labels: Vec<&'static str>,
}

impl PassTimer {
    /// Starts on `queries`, or stops. Returns the labels of the passes that were timed before.
    pub fn restart(&mut self, queries: Option<wgpu::QuerySet>) -> Vec<&'static str> {
        self.queries = queries;
        std::mem::take(&mut self.labels)
    }

    /// Whether passes are being timed. Stages that would share a pass then get one each.
    pub fn is_running(&self) -> bool {
        self.queries.is_some()
    }

    /// Where the next compute pass writes its times, if there is a pair of queries left.
    pub fn compute_pass(
        &mut self,
        label: &'static str,
    ) -> Option<wgpu::ComputePassTimestampWrites<'_>> {
        let first = 2 * self.labels.len() as u32;
        let query_set = self
            .queries
            .as_ref()
            .filter(|set| first + 2 <= set.count())?;
        self.labels.push(label);
        Some(wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        })
    }
}
