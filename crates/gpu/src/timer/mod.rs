//! Timing work on the GPU.
//!
//! A [`PassTimer`] stamps the start and the end of each pass into a query set, which may be the
//! host's own. A [`stopwatch::Stopwatch`] owns such a set and reads it back. Only passes that do
//! work are stamped, because Metal leaves the stamps of an empty pass at 0.

pub mod stopwatch;

/// Hands out the queries of a set, a pair for each pass.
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
        let (query_set, first) = self.next_pair(label)?;
        Some(wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        })
    }

    /// Where the next render pass writes its times, if there is a pair of queries left.
    pub fn render_pass(
        &mut self,
        label: &'static str,
    ) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        let (query_set, first) = self.next_pair(label)?;
        Some(wgpu::RenderPassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        })
    }

    /// Times all that `record` records as if it were one pass, copies included. The device needs
    /// [`wgpu::Features::TIMESTAMP_QUERY_INSIDE_ENCODERS`].
    pub fn around<T>(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        label: &'static str,
        record: impl FnOnce(&mut wgpu::CommandEncoder) -> T,
    ) -> T {
        let Some((queries, first)) = self.next_pair(label) else {
            return record(encoder);
        };
        encoder.write_timestamp(queries, first);
        let result = record(encoder);
        encoder.write_timestamp(queries, first + 1);
        result
    }

    fn next_pair(&mut self, label: &'static str) -> Option<(&wgpu::QuerySet, u32)> {
        let first = 2 * self.labels.len() as u32;
        let queries = self
            .queries
            .as_ref()
            .filter(|set| first + 2 <= set.count())?;
        self.labels.push(label);
        Some((queries, first))
    }
}
