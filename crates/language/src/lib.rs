//! Words: what they are, and how alike two phrases are.
//!
//! [`words`] splits text and ids, and [`terms`] reduces them to stems. [`Similarity`] scores a
//! step's phrase against a widget's label from shared words, synonyms, misspellings and, given the
//! [`ModelFiles`], sentence embeddings. A [`ChatModel`] asks a language model on a server.

mod chat;
mod embedder;
mod lexical;
mod lexicon;
mod model_files;
mod similarity;
mod spelling;
mod tokens;

pub use chat::{Chat, ChatError, ChatModel, Conversation, Endpoint, Usage};
pub use lexicon::data_lines;
pub use model_files::ModelFiles;
pub use similarity::Similarity;
pub use spelling::is_misspelling;
pub use tokens::{is_stop_word, is_unspaced, stem, terms, words};
