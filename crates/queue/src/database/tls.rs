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

/// The values of `sslmode`, `sslrootcert`, `sslcert` and `sslkey`, where they are given.
#[derive(Default)]
pub struct TlsSettings {
    mode: Option<String>,
    roots: Option<String>,
    certificate: Option<String>,
    key: Option<String>,
}

impl TlsSettings {
    /// Each setting's key in a URL, and its environment variable.
    pub const KEYS: [(&str, &str); 4] = [
        ("sslmode", "PGSSLMODE"),
        ("sslrootcert", "PGSSLROOTCERT"),
        ("sslcert", "PGSSLCERT"),
        ("sslkey", "PGSSLKEY"),
    ];

    /// The setting that has this `key` in a URL, or `None` if the key is not one of [`Self::KEYS`].
    pub fn value_mut(&mut self, key: &str) -> Option<&mut Option<String>> {
        let all = [&mut self.mode, &mut self.roots, &mut self.certificate, &mut self.key];
        Self::KEYS.iter().zip(all).find(|((known, _), _)| *known == key).map(|(_, value)| value)
    }

    pub fn connector(&self) -> Result<(SslMode, MakeRustlsConnect), Problem> {
        // Anyone can get a certificate from the public authorities that the system trusts. So with
        // `sslrootcert=system`, the default mode is `verify-full`, which also checks the host name.
        let uses_system_roots = self.roots.as_deref() == Some("system");
        let word = self.mode.as_deref().unwrap_or(if uses_system_roots {
            "verify-full"
        } else {
            "prefer"
        });
        let (mode, checks_issuer) = match word {
            "disable" => (SslMode::Disable, false),
            "allow" | "prefer" => (SslMode::Prefer, false),
            "require" => (SslMode::Require, self.root_file().is_some() || uses_system_roots),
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
        #[allow(
            deprecated,
            reason = "`ring` has no post-quantum keys, but needs no extra build tools"
        )]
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

    /// The file of trusted certificates: `sslrootcert`, or else `psql`'s default file if that
    /// exists.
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

/// Checks the server's certificate as strictly as `sslmode` asks.
#[derive(Debug)]
struct Verifier {
    /// The certificates that are trusted to sign the server's certificate. If `None`, any server
    /// certificate is accepted.
    trusted: Option<Vec<CertificateDer<'static>>>,
    checks_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        server_certificate: &CertificateDer,
        chain: &[CertificateDer],
        name: &ServerName,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        let Some(trusted) = &self.trusted else { return Ok(ServerCertVerified::assertion()) };
        let (parsed, mut roots) =
            (ParsedCertificate::try_from(server_certificate)?, RootCertStore::empty());
        roots.add_parsable_certificates(trusted.iter().cloned());
        let algorithms = self.algorithms.all;
        match verify_server_cert_signed_by_trust_anchor(&parsed, &roots, chain, now, algorithms) {
            // A self-signed certificate is usually marked as a CA certificate, and rustls rejects a
            // CA certificate from a server. Accept the certificate anyway if it is in `trusted`.
            // An expired certificate gives another error, so it is still refused.
            Err(rustls::Error::InvalidCertificate(CertificateError::Other(_)))
                if trusted.contains(server_certificate) => {}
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
