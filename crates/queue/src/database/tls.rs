//! TLS, with the meanings that `psql` gives to `sslmode` and the other `ssl` settings.

use std::{env, path::PathBuf, sync::Arc};

use agon_model::Problem;
use rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme,
    client::{
        danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
        verify_server_cert_signed_by_trust_anchor, verify_server_name,
    },
    crypto::{self, WebPkiSupportedAlgorithms},
    pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime, pem::PemObject},
    server::ParsedCertificate,
};
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;

#[derive(Default)]
pub struct Settings {
    mode: Option<String>,
    roots: Option<String>,
    certificate: Option<String>,
    key: Option<String>,
}

impl Settings {
    /// Each setting's key in a URL, and its environment variable.
    pub const KEYS: [(&str, &str); 4] = [
        ("sslmode", "PGSSLMODE"),
        ("sslrootcert", "PGSSLROOTCERT"),
        ("sslcert", "PGSSLCERT"),
        ("sslkey", "PGSSLKEY"),
    ];

    pub fn get(&mut self, key: &str) -> Option<&mut Option<String>> {
        let all = [&mut self.mode, &mut self.roots, &mut self.certificate, &mut self.key];
        Self::KEYS.iter().zip(all).find(|((known, _), _)| *known == key).map(|(_, value)| value)
    }

    pub fn connector(&self) -> Result<(SslMode, MakeRustlsConnect), Problem> {
        // Anyone can get a certificate from a public authority, so there the name must be checked.
        let is_public = self.roots.as_deref() == Some("system");
        let word = self.mode.as_deref().unwrap_or(if is_public { "verify-full" } else { "prefer" });
        let (mode, checks_issuer) = match word {
            "disable" => (SslMode::Disable, false),
            "allow" | "prefer" => (SslMode::Prefer, false),
            "require" => (SslMode::Require, self.root_file().is_some() || is_public),
            "verify-ca" | "verify-full" => (SslMode::Require, true),
            _ => {
                return Err(Problem::plain(
                    "`sslmode` must be disable, allow, prefer, require, verify-ca or verify-full",
                ));
            }
        };
        let trusted = match self.root_file() {
            _ if !checks_issuer => None,
            Some(file) => Some(certificates("sslrootcert", file)?),
            None => Some(rustls_native_certs::load_native_certs().certs),
        };
        #[allow(deprecated, reason = "it lacks post-quantum keys, but builds with no more tools")]
        let provider = Arc::new(crypto::ring::default_provider());
        let verifier = Verifier {
            checks_name: word == "verify-full" || self.root_file().is_none(),
            trusted,
            algorithms: provider.signature_verification_algorithms,
        };
        let config = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .map_err(Problem::plain)?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        let config = match (&self.certificate, &self.key) {
            (None, None) => config.with_no_client_auth(),
            (Some(certificate), Some(key)) => {
                let unusable = |cause: String| {
                    Problem::plain(format!("`sslkey` {key} cannot be used: {cause}"))
                };
                let key = PrivateKeyDer::from_pem_file(key).map_err(|e| unusable(e.to_string()))?;
                let chain = certificates("sslcert", certificate.into())?;
                config.with_client_auth_cert(chain, key).map_err(|e| unusable(e.to_string()))?
            }
            _ => {
                return Err(Problem::new(
                    "`sslcert` and `sslkey` go together",
                    "give both, or neither",
                ));
            }
        };
        Ok((mode, MakeRustlsConnect::new(config)))
    }

    fn root_file(&self) -> Option<PathBuf> {
        match self.roots.as_deref() {
            Some("system") => None,
            Some(file) => Some(file.into()),
            None => Some(env::home_dir()?.join(".postgresql/root.crt")).filter(|f| f.exists()),
        }
    }
}

fn certificates(key: &str, file: PathBuf) -> Result<Vec<CertificateDer<'static>>, Problem> {
    let all = CertificateDer::pem_file_iter(&file).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let cause = match all {
        Ok(all) if !all.is_empty() => return Ok(all),
        Ok(_) => "it holds no certificate".into(),
        Err(cause) => cause.to_string(),
    };
    let cause = format!("`{key}` {} cannot be used: {cause}", file.display());
    Err(Problem::new(cause, "give a file in PEM form"))
}

#[derive(Debug)]
struct Verifier {
    /// The certificates that may sign the server's. If `None`, any certificate is accepted.
    trusted: Option<Vec<CertificateDer<'static>>>,
    checks_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        own: &CertificateDer,
        chain: &[CertificateDer],
        name: &ServerName,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        let Some(trusted) = &self.trusted else { return Ok(ServerCertVerified::assertion()) };
        let (parsed, mut roots) = (ParsedCertificate::try_from(own)?, RootCertStore::empty());
        roots.add_parsable_certificates(trusted.iter().cloned());
        let algorithms = self.algorithms.all;
        match verify_server_cert_signed_by_trust_anchor(&parsed, &roots, chain, now, algorithms) {
            // A self-signed certificate is usually marked as an authority's, and rustls rejects
            // those for a server. Accept it if it is trusted: its dates were checked before this
            // error.
            Err(rustls::Error::InvalidCertificate(CertificateError::Other(_)))
                if trusted.contains(own) => {}
            checked => checked?,
        }
        if self.checks_name {
            verify_server_name(&parsed, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
