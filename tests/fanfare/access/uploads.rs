use fanfare_platform::{Proof, tasks::TaskId};
use fanfare_types::access::Role;
use fanfare_types::imports::{Kind, NewUpload};
use futures::stream;

use super::row::{Row, console, empty, form};
use super::world::World;

/// The uploads here hold products. The tests of imports try each kind as each role.
const IMPORTERS: &[Role] = &[Role::Product];

pub fn rows() -> Vec<Row> {
    vec![
        console("uploads/list", Role::ALL, empty),
        console("uploads/show", IMPORTERS, async |world| form(&[("id", &draft(world).await.to_string())])),
        console("uploads/discard", IMPORTERS, async |world| form(&[("id", &draft(world).await.to_string())])),
        console("uploads/settle", IMPORTERS, async |world| {
            form(&[("id", &draft(world).await.to_string()), ("revision", "0"), ("settings[fixed][brand]", "Acme")])
        }),
        console("uploads/order", IMPORTERS, async |world| {
            // With no job behind it, it stays under way.
            let (id, db) = (draft(world).await, world.backend.platform.db());
            let task = TaskId::open(db, "import_upload", "products.csv", None).await.unwrap();
            let start = sqlx::query("update uploads set state = 'importing', task = $2 where id = $1");
            start.bind(id).bind(task.0).execute(db).await.unwrap();
            form(&[("id", &id.to_string()), ("order", "pause")])
        }),
    ]
}

async fn draft(world: &World) -> i64 {
    let upload = NewUpload { kind: Kind::Products, file_name: "products.csv".into(), mends: None };
    world.backend.uploads.receive(Proof::system(), upload, stream::iter([Ok("id,name\nmug,Mug\n")])).await.unwrap()
}
