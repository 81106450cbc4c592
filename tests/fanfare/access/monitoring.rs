use fanfare_platform::tasks::TaskId;
use fanfare_types::access::Role;

use super::row::{Row, console, empty, form};

const LIVE_OPS: &[Role] = &[Role::LiveOps];

pub fn rows() -> Vec<Row> {
    vec![
        console("overview/activity", Role::ALL, async |_| form(&[("range", "week")])),
        console("overview/situation", Role::ALL, empty),
        console("overview/first-steps", Role::ALL, empty),
        console("overview/hide-guide", &[], empty),
        console("jobs/work", Role::ALL, empty),
        console("jobs/kafka", Role::ALL, empty),
        console("jobs/tasks", Role::ALL, empty),
        console("jobs/pause-follower", LIVE_OPS, async |_| form(&[("name", "fan_outs"), ("paused", "false")])),
        console("jobs/order-task", LIVE_OPS, async |world| {
            let TaskId(id) = TaskId::open(world.backend.platform.db(), "recompute", "default", None).await.unwrap();
            form(&[("id", &id.to_string()), ("order", "cancel")])
        }),
        console("jobs/retry", LIVE_OPS, async |world| {
            // No worker knows its kind, and with no cause `idle` does not wait for it.
            let fail = "select from graphile_worker.add_job('unknown');
                        update graphile_worker._private_jobs set last_error = 'it broke' where payload::text = '{}'";
            sqlx::raw_sql(fail).execute(world.backend.platform.db()).await.unwrap();
            form(&[])
        }),
    ]
}
