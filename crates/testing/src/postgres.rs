//! A Postgres for one test alone.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use fanfare_servers::{Options, PrivateServers};
use sqlx::{Connection, PgConnection};
use tokio::task::spawn_blocking;

use crate::private_server::{Frozen, MEMORY_MEGABYTES, PrivateServer, options};
use crate::{TestAuthority, lasting_ports, scratch_directory};

pub struct TestPostgres {
    server: PrivateServer,
}

impl TestPostgres {
    /// With an authority it listens on loopback, and lets in only clients that use TLS.
    pub(crate) async fn launch(memory_megabytes: u64, authority: Option<&TestAuthority>) -> Self {
        let directory = scratch_directory();
        let root = directory.path().to_owned();
        let copy = move || EMPTY_DATABASE.iter().for_each(|entry| entry.copy_into(&root));
        spawn_blocking(copy).await.expect("the empty database is copied");
        let mut options = Options { postgres: true, ..options(directory.path(), memory_megabytes) };
        let Some(authority) = authority else {
            return Self { server: PrivateServer::launch(directory, options).await };
        };

        install_certificate(&directory.path().join("postgres"), authority).expect("the certificate is installed");
        let [port] = lasting_ports();
        options.postgres_arguments =
            vec!["--listen-addresses=127.0.0.1".into(), format!("--port={port}"), "--ssl=on".into()];
        let mut server = PrivateServer::launch(directory, options).await;
        let root = authority.root.display();
        server.url = format!("postgres://fanfare@127.0.0.1:{port}/postgres?sslmode=verify-full&sslrootcert={root}");
        Self { server }
    }

    pub fn url(&self) -> &str {
        &self.server.url
    }

    pub async fn connect(&self) -> PgConnection {
        PgConnection::connect(self.url()).await.expect("Postgres answers")
    }

    /// A running one is first stopped.
    pub async fn start(&self) {
        self.server.start().await;
    }

    pub async fn stop(&self) {
        self.server.stop().await;
    }

    /// `kill -9`, after which a start recovers from the log.
    pub async fn kill(&self) {
        self.server.kill().await;
    }

    /// Connections stay open, and get no answer.
    pub async fn freeze(&self) -> Frozen<'_> {
        let mut connection = self.connect().await;
        let frozen = Frozen::new(&self.server);
        let others = sqlx::query_scalar("select pid from pg_stat_activity where pid <> pg_backend_pid()");
        frozen.with_children(others.fetch_all(&mut connection).await.expect("Postgres lists its processes"))
    }
}

/// Under the names that Postgres looks for. It takes only a key that no other user can read.
fn install_certificate(cluster: &Path, authority: &TestAuthority) -> std::io::Result<()> {
    let (owner, key) = (fs::metadata(cluster)?, cluster.join("server.key"));
    fs::copy(&authority.certificate, cluster.join("server.crt"))?;
    fs::copy(&authority.key, &key)?;
    fs::set_permissions(&key, Permissions::from_mode(0o600))?;
    chown(&key, Some(owner.uid()), Some(owner.gid()))?;
    fs::write(cluster.join("pg_hba.conf"), "hostssl all fanfare 127.0.0.1/32 trust\n")
}

/// Writing these files out takes a fraction of the time of `initdb`, which so runs once for all tests of a binary.
static EMPTY_DATABASE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let directory = scratch_directory();
    let options = Options { postgres: true, ..options(directory.path(), MEMORY_MEGABYTES) };
    drop(PrivateServers::start(options).expect("Postgres starts"));
    let mut entries = Vec::new();
    Entry::read_tree(directory.path(), "postgres".into(), &mut entries);
    entries
});

struct Entry {
    path: PathBuf,
    metadata: fs::Metadata,
    contents: Vec<u8>,
}

impl Entry {
    fn read_tree(root: &Path, path: PathBuf, entries: &mut Vec<Self>) {
        let source = root.join(&path);
        let metadata = fs::metadata(&source).expect("the entry exists");
        if metadata.is_file() {
            return entries.push(Self { path, metadata, contents: fs::read(source).expect("the file is readable") });
        }
        entries.push(Self { path: path.clone(), metadata, contents: Vec::new() });
        for child in fs::read_dir(source).expect("the directory is readable").flatten() {
            Self::read_tree(root, path.join(child.file_name()), entries);
        }
    }

    fn copy_into(&self, root: &Path) {
        let target = root.join(&self.path);
        if self.metadata.is_dir() { fs::create_dir(&target) } else { fs::write(&target, &self.contents) }
            .and_then(|()| fs::set_permissions(&target, self.metadata.permissions()))
            .and_then(|()| chown(&target, Some(self.metadata.uid()), Some(self.metadata.gid())))
            .expect("the empty database is copied");
    }
}
