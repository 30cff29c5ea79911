//! Sentence embeddings, computed on a thread that owns the model.

use std::error::Error;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use rten::{Model, ModelOptions, RunOptions, ThreadPool, Value};
use rten_text::Tokenizer;

use crate::ModelFiles;

const DIMENSIONS: usize = 384;
/// Cost grows with length, and a label's meaning is in its first words.
const MOST_TOKENS: usize = 24;
const BATCH_SIZE: usize = 32;

/// A vector of length 1.
pub(crate) struct Embedding(Vec<f32>);

impl Embedding {
    pub fn cosine(&self, other: &Self) -> f32 {
        self.0.iter().zip(&other.0).map(|(a, b)| a * b).sum()
    }

    /// The mean of the tokens' vectors, which is how this model was trained to be read.
    fn pool(tokens: &[f32]) -> Self {
        let mut sum = vec![0.0; DIMENSIONS];
        for token in tokens.chunks_exact(DIMENSIONS) {
            sum.iter_mut()
                .zip(token)
                .for_each(|(sum, part)| *sum += part);
        }
        let length = sum.iter().map(|part| part * part).sum::<f32>().sqrt();
        Self(
            sum.iter()
                .map(|part| part / length.max(f32::MIN_POSITIVE))
                .collect(),
        )
    }
}

/// The thread ends when this is dropped.
pub(crate) struct Embedder {
    requests: Sender<Vec<String>>,
    replies: Receiver<Result<Vec<Embedding>, String>>,
}

impl Embedder {
    /// Returns at once; the model loads meanwhile.
    pub fn start(files: ModelFiles) -> Self {
        let (requests, incoming) = channel::<Vec<String>>();
        let (outgoing, replies) = channel();
        std::thread::spawn(move || {
            let encoder = Encoder::load(&files).map_err(|error| error.to_string());
            for texts in incoming {
                let encoder = encoder.as_ref().map_err(String::clone);
                let embed = |encoder: &Encoder| encoder.embed(&texts).map_err(|e| e.to_string());
                let _ = outgoing.send(encoder.and_then(embed));
            }
        });
        Self { requests, replies }
    }

    /// One embedding for each text, in order.
    pub fn embed(&self, texts: Vec<String>) -> Result<Vec<Embedding>, String> {
        let _ = self.requests.send(texts);
        self.replies.recv().map_err(|_| "its thread ended")?
    }
}

struct Encoder {
    model: Model,
    tokenizer: Tokenizer,
    /// One thread: batches are small, and the device needs the other cores.
    pool: Arc<ThreadPool>,
}

impl Encoder {
    fn load(files: &ModelFiles) -> Result<Self, Box<dyn Error>> {
        Ok(Self {
            model: ModelOptions::with_all_ops()
                .prepack_weights(true)
                .load_file(&files.network)?,
            tokenizer: Tokenizer::from_file(&files.tokenizer)?,
            pool: Arc::new(ThreadPool::with_num_threads(1)),
        })
    }

    /// The text is lower-case words already. `Tokenizer::encode` is avoided, as it panics on a
    /// word of many pieces.
    fn tokens(&self, text: &str) -> Result<Vec<u32>, Box<dyn Error>> {
        let mut tokens = vec![self.tokenizer.get_token_id("[CLS]")?];
        for word in text.split(' ') {
            tokens.extend(self.tokenizer.model().encode(word)?);
        }
        tokens.truncate(MOST_TOKENS - 1);
        tokens.push(self.tokenizer.get_token_id("[SEP]")?);
        Ok(tokens)
    }

    fn embed(&self, texts: &[String]) -> Result<Vec<Embedding>, Box<dyn Error>> {
        let mut rows = Vec::new();
        for (index, text) in texts.iter().enumerate() {
            rows.push((index, self.tokens(text)?));
        }
        // Texts of like length share a batch, so that little of it is padding.
        rows.sort_by_key(|(_, tokens)| tokens.len());
        let mut embedded = Vec::new();
        for batch in rows.chunks(BATCH_SIZE) {
            let width = batch.last().map_or(0, |(_, tokens)| tokens.len());
            let vectors = self.run(batch, width)?;
            for ((index, tokens), row) in batch.iter().zip(vectors.chunks(width * DIMENSIONS)) {
                embedded.push((*index, Embedding::pool(&row[..tokens.len() * DIMENSIONS])));
            }
        }
        embedded.sort_by_key(|(index, _)| *index);
        Ok(embedded.into_iter().map(|(_, vector)| vector).collect())
    }

    fn run(&self, batch: &[(usize, Vec<u32>)], width: usize) -> Result<Vec<f32>, Box<dyn Error>> {
        let input = |name, cell: fn(Option<&u32>) -> i32| -> Result<_, Box<dyn Error>> {
            let rows = batch.iter().map(|(_, tokens)| tokens);
            let cells = rows.flat_map(|tokens| (0..width).map(move |at| cell(tokens.get(at))));
            let value = Value::from_shape([batch.len(), width], cells.collect::<Vec<_>>())?;
            Ok((self.model.node_id(name)?, value.into()))
        };
        let inputs = vec![
            input("input_ids", |token| token.map_or(0, |&token| token as i32))?,
            input("attention_mask", |token| token.is_some().into())?,
            input("token_type_ids", |_| 0)?,
        ];
        let options = RunOptions::default().with_thread_pool(Some(self.pool.clone()));
        let output = self.model.node_id("last_hidden_state")?;
        let [states] = self.model.run_n(inputs, [output], Some(options))?;
        Ok(states.into_shape_vec::<f32, 3>()?.1)
    }
}
