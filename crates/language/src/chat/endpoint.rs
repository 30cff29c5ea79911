//! Where a chat model is, and the two protocols that it may speak.

use serde_json::{Value, json};
use ureq::http::Uri;

use super::{ChatError, Conversation};

/// Holds the key for whichever endpoint is named.
const KEY_VARIABLE: &str = "REENACT_LLM_KEY";
const OPENAI: &str = "api.openai.com";
const ANTHROPIC: &str = "api.anthropic.com";
/// A vendor's own variable is sent to that vendor alone.
const VENDOR_VARIABLES: [(&str, &str); 2] =
    [(OPENAI, "OPENAI_API_KEY"), (ANTHROPIC, "ANTHROPIC_API_KEY")];

/// It has no `Debug`, so that the key cannot reach a log.
pub struct Endpoint {
    pub(super) url: String,
    pub(super) model: String,
    pub(super) is_local: bool,
    host: String,
    speaks_anthropic: bool,
    key: Option<String>,
}

/// An answer, and the tokens that it cost if the server tells them.
pub(super) struct Reply {
    pub text: String,
    pub input_tokens: Option<u64>,
    pub output_tokens: Option<u64>,
}

impl Endpoint {
    /// Takes an API's base URL, or the full URL of its chat resource. The key comes from the
    /// environment.
    pub fn new(url: &str, model: &str) -> Result<Self, ChatError> {
        Self::with_variables(url, model, |name| std::env::var(name).ok())
    }

    fn with_variables(
        url: &str,
        model: &str,
        variable: impl Fn(&str) -> Option<String>,
    ) -> Result<Self, ChatError> {
        let refuse = |why: &str| ChatError::Address(why.into());
        let uri = url.trim().parse::<Uri>().ok();
        let uri = uri.filter(|uri| matches!(uri.scheme_str(), Some("http" | "https")));
        let uri =
            uri.ok_or_else(|| refuse("is no URL; give one such as http://localhost:11434/v1"))?;
        if url.contains(['@', '?']) {
            return Err(refuse(
                "may hold no password or query; put the key in REENACT_LLM_KEY",
            ));
        }
        let host = uri.host().unwrap_or_default().to_lowercase();
        let is_local = reenact_cache::web::is_local(&uri);

        let vendors = VENDOR_VARIABLES
            .iter()
            .filter(|(vendor, _)| *vendor == host);
        let names = std::iter::once(KEY_VARIABLE).chain(vendors.map(|it| it.1));
        let mut keys = names.filter_map(variable).map(|key| key.trim().to_string());
        let key = keys.find(|key| !key.is_empty());
        if key.is_some() && !is_local && uri.scheme_str() == Some("http") {
            return Err(refuse(
                "would carry the key unencrypted; use https, or unset the key",
            ));
        }

        let base = url.trim().trim_end_matches('/');
        let speaks_anthropic = host == ANTHROPIC || base.ends_with("/messages");
        let resource = if speaks_anthropic {
            "/messages"
        } else {
            "/chat/completions"
        };
        let version = if uri.path() == "/" { "/v1" } else { "" };
        Ok(Self {
            url: format!("{}{version}{resource}", base.trim_end_matches(resource)),
            model: model.into(),
            is_local,
            host,
            speaks_anthropic,
            key,
        })
    }

    pub(super) fn headers(&self) -> Vec<(&'static str, String)> {
        let mut headers = vec![("content-type", "application/json".into())];
        if self.speaks_anthropic {
            headers.push(("anthropic-version", "2023-06-01".into()));
            headers.extend(self.key.clone().map(|key| ("x-api-key", key)));
        } else {
            let bearer = self.key.as_ref().map(|key| format!("Bearer {key}"));
            headers.extend(bearer.map(|bearer| ("authorization", bearer)));
        }
        headers
    }

    pub(super) fn request(&self, conversation: &Conversation) -> Value {
        let roles = ["user", "assistant"].iter().cycle();
        let turns = roles.zip(&conversation.turns);
        let mut messages: Vec<Value> = turns
            .map(|(role, text)| json!({ "role": role, "content": text }))
            .collect();
        let mut request = json!({ "model": self.model, "temperature": 0 });
        if self.speaks_anthropic {
            request["system"] = conversation.system.clone().into();
        } else {
            messages.insert(
                0,
                json!({ "role": "system", "content": conversation.system }),
            );
        }
        // OpenAI's newer models refuse the older name, which is the one that other servers know.
        let limit = if self.host == OPENAI {
            "max_completion_tokens"
        } else {
            "max_tokens"
        };
        request[limit] = conversation.longest_answer.into();
        request["messages"] = messages.into();
        request
    }

    /// `None` if the body is not of this protocol.
    pub(super) fn reply(&self, body: &str) -> Option<Reply> {
        let body: Value = serde_json::from_str(body).ok()?;
        let (text, [input, output]) = if self.speaks_anthropic {
            let blocks = body["content"].as_array()?.iter();
            let text: String = blocks.filter_map(|block| block["text"].as_str()).collect();
            (text, ["input_tokens", "output_tokens"])
        } else {
            let message = body.pointer("/choices/0/message")?;
            let text = message["content"].as_str().unwrap_or_default();
            (text.into(), ["prompt_tokens", "completion_tokens"])
        };
        Some(Reply {
            text,
            input_tokens: body["usage"][input].as_u64(),
            output_tokens: body["usage"][output].as_u64(),
        })
    }

    /// A server may quote the key that it refuses.
    pub(super) fn redact(&self, text: &str) -> String {
        (self.key.as_ref()).map_or_else(|| text.into(), |key| text.replace(key, "[key]"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn endpoint(url: &str, set: &str) -> Result<Endpoint, ChatError> {
        Endpoint::with_variables(url, "model", |name| (name == set).then(|| "secret".into()))
    }

    #[test]
    fn a_base_url_is_completed() {
        for (given, whole) in [
            (
                "http://localhost:11434",
                "http://localhost:11434/v1/chat/completions",
            ),
            (
                "https://example.org/api/v2/",
                "https://example.org/api/v2/chat/completions",
            ),
            (
                "https://example.org/v1/messages",
                "https://example.org/v1/messages",
            ),
            (
                "https://api.anthropic.com",
                "https://api.anthropic.com/v1/messages",
            ),
        ] {
            assert_eq!(endpoint(given, "").unwrap().url, whole);
        }
    }

    #[test]
    fn a_vendors_key_goes_to_that_vendor_alone() {
        let has_key = |url| endpoint(url, "OPENAI_API_KEY").unwrap().key.is_some();
        assert!(has_key("https://api.openai.com/v1"));
        assert!(!has_key("https://example.org/v1") && !has_key("https://api.anthropic.com"));
    }

    #[test]
    fn a_key_leaves_the_machine_only_encrypted() {
        assert!(endpoint("http://example.org/v1", KEY_VARIABLE).is_err());
        assert!(endpoint("http://[::1]:8080/v1", KEY_VARIABLE).is_ok());
        assert!(endpoint("https://me:secret@example.org/v1", "").is_err());
    }
}
