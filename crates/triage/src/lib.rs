//! Many reports, over many configurations.
