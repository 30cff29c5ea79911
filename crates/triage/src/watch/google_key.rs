//! A Google service account's key, and the access tokens that it buys (RFC 7523).

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use ring::rand::SystemRandom;
use ring::signature::{RSA_PKCS1_SHA256, RsaKeyPair};
use rustls_pki_types::PrivatePkcs8KeyDer;
use rustls_pki_types::pem::PemObject;
use serde_json::{Value, json};

use super::api::{Answer, Api, Halt};
use super::now;

const SCOPE: &str = "https://www.googleapis.com/auth/androidpublisher";
const GRANT: &str = "urn:ietf:params:oauth:grant-type:jwt-bearer";
const LIFETIME: u64 = 3600;
const MOST_BYTES: u64 = 1 << 20;

pub struct GoogleKey {
    account: String,
    pair: RsaKeyPair,
    issuer: Api,
}

impl GoogleKey {
    /// No error quotes the file.
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let json: Value = serde_json::from_reader(File::open(path)?.take(MOST_BYTES))?;
            let field = |name| {
                json[name]
                    .as_str()
                    .with_context(|| format!("it has no `{name}`"))
            };
            let der = PrivatePkcs8KeyDer::from_pem_slice(field("private_key")?.as_bytes()).ok();
            let pair = der.and_then(|der| RsaKeyPair::from_pkcs8(der.secret_pkcs8_der()).ok());
            anyhow::Ok(Self {
                account: field("client_email")?.into(),
                pair: pair.context("its `private_key` is not an RSA key")?,
                issuer: Api::new(field("token_uri")?)?,
            })
        };
        read().with_context(|| {
            format!(
                "cannot read {} as a service account's JSON key",
                path.display()
            )
        })
    }

    pub fn token(&self) -> Result<String, Halt> {
        let form = [("grant_type", GRANT), ("assertion", &self.assertion()?)];
        let sent = self.issuer.agent.post(&self.issuer.base).send_form(form);
        let answer = Answer::of(
            sent,
            "check the service account's key and this machine's clock",
        )?;
        let token = answer.json["access_token"].as_str();
        Ok(token
            .context("Google's answer holds no access token")?
            .into())
    }

    fn assertion(&self) -> Result<String> {
        let issued = now();
        let claims = json!({
            "iss": self.account, "scope": SCOPE, "aud": self.issuer.base,
            "iat": issued, "exp": issued + LIFETIME,
        });
        let parts = [json!({"alg": "RS256", "typ": "JWT"}), claims];
        let signed = parts.map(|part| BASE64.encode(part.to_string())).join(".");
        let mut signature = vec![0; self.pair.public().modulus_len()];
        let made = (self.pair).sign(
            &RSA_PKCS1_SHA256,
            &SystemRandom::new(),
            signed.as_bytes(),
            &mut signature,
        );
        made.map_err(|_| anyhow!("the key cannot sign"))?;
        Ok(format!("{signed}.{}", BASE64.encode(signature)))
    }
}
