//! A private CA, and a certificate from it for `127.0.0.1`.

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use tempfile::TempDir;

/// The paths of PEM files.
pub struct Certificates {
    pub ca: String,
    pub certificate: String,
    pub key: String,
    /// It holds nothing else that is a root.
    pub folder: TempDir,
}

impl Certificates {
    pub fn issue() -> Self {
        let mut authority = CertificateParams::default();
        authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        authority.distinguished_name.push(DnType::CommonName, format!("CA {}", crate::random()));
        let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap()).unwrap();
        let key = KeyPair::generate().unwrap();
        let certificate = CertificateParams::new(["127.0.0.1".into()]).unwrap().signed_by(&key, &authority).unwrap();

        let folder = tempfile::tempdir().unwrap();
        let file = |name: &str, text: String| {
            std::fs::write(folder.path().join(name), text).unwrap();
            folder.path().join(name).display().to_string()
        };
        Self {
            ca: file("ca.pem", authority.pem()),
            certificate: file("server.pem", certificate.pem()),
            key: file("server.key", key.serialize_pem()),
            folder,
        }
    }

    /// The flags with which a Redis serves TLS on `port`, and uses it towards others.
    pub fn redis_flags(&self, port: u16) -> Vec<String> {
        let files = ["--tls-ca-cert-file", &self.ca, "--tls-cert-file", &self.certificate, "--tls-key-file", &self.key];
        let rest = format!("--tls-port {port} --tls-auth-clients no --tls-replication yes --tls-cluster yes");
        files.into_iter().chain(rest.split(' ')).map(String::from).collect()
    }
}
