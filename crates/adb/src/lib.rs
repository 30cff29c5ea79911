//! A device that is a phone or an emulator.
