//! A private certificate authority, with one certificate for loopback that serves servers and clients alike.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use tempfile::TempDir;

use crate::scratch_directory;

pub struct TestAuthority {
    pub root: PathBuf,
    pub certificate: PathBuf,
    pub key: PathBuf,
    _directory: TempDir,
}

impl TestAuthority {
    pub fn generate() -> Self {
        let new_key = || KeyPair::generate().expect("a key");
        let mut root = CertificateParams::default();
        root.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        root.distinguished_name.push(DnType::CommonName, "A test's authority");
        let root = CertifiedIssuer::self_signed(root, new_key()).expect("an authority");
        let key = new_key();
        let certificate = CertificateParams::new(["127.0.0.1".to_owned()])
            .and_then(|loopback| loopback.signed_by(&key, &root))
            .expect("a certificate");

        let directory = scratch_directory();
        let write = |name: &str, pem: String| {
            let path = directory.path().join(name);
            fs::write(&path, pem).and_then(|()| fs::set_permissions(&path, Permissions::from_mode(0o644))).expect(name);
            path
        };
        Self {
            root: write("root.pem", root.pem()),
            certificate: write("certificate.pem", certificate.pem()),
            key: write("key.pem", key.serialize_pem()),
            _directory: directory,
        }
    }
}
