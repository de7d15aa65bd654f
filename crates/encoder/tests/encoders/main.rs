mod downloads;
mod states;
