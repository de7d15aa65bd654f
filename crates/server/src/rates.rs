//! Limits on how fast requests may come. A known participant has an allowance of their own, so a classroom
//! behind one address draws on the address's only to start.

use std::convert::Infallible;
use std::hash::{BuildHasher, RandomState};
use std::net::{IpAddr, SocketAddr};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::extract::{ConnectInfo, FromRequestParts};
use axum::http::StatusCode;
use axum::http::request::Parts;
use rustc_hash::FxHashMap;

use crate::{Problem, Studies, guard};

/// The time that a request uses up, and how many may come at once.
const ADDRESS: (Duration, u32) = (Duration::from_millis(20), 5000);
const PARTICIPANT: (Duration, u32) = (Duration::from_millis(10), 500);
const MEMORY: Duration = Duration::from_secs(600);

/// Where a request is from. Behind a proxy, that is the last address which the proxy added.
pub struct Address(Option<IpAddr>);

impl FromRequestParts<Studies> for Address {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, studies: &Studies) -> Result<Address, Infallible> {
        let forwarded =
            guard::text(&parts.headers, "x-forwarded-for").filter(|_| studies.public_url.is_some());
        let peer = parts.extensions.get::<ConnectInfo<SocketAddr>>().map(|peer| peer.ip());
        Ok(Address(forwarded.and_then(|list| list.rsplit(',').next()?.trim().parse().ok()).or(peer)))
    }
}

/// Addresses and secrets are held only in memory, as hashes under a key that dies with the process.
#[derive(Default)]
pub struct Rates {
    key: RandomState,
    /// For each, when its allowance will be whole again. With the size at which the map is next swept.
    used: Mutex<(FxHashMap<u64, Instant>, usize)>,
}

impl Rates {
    pub fn admit(&self, address: &Address, secret: Option<&str>) -> Result<(), Problem> {
        let (now, mut guard) = (Instant::now(), self.used.lock().unwrap_or_else(PoisonError::into_inner));
        let (used, sweep_at) = &mut *guard;
        if used.len() > *sweep_at {
            used.retain(|_, until| *until + MEMORY > now);
            *sweep_at = 2 * used.len() + 1000;
        }
        let own = secret.map(|secret| self.key.hash_one(secret));
        let (key, (cost, burst)) = match own.filter(|own| used.contains_key(own)) {
            Some(own) => (own, PARTICIPANT),
            None => (self.key.hash_one(address.0), ADDRESS),
        };
        let until = used.get(&key).map_or(now, |&until| until.max(now)) + cost;
        if until > now + cost * burst {
            return Err(Problem::new(StatusCode::TOO_MANY_REQUESTS, "too many requests").retry_after(1000));
        }
        used.extend(own.map(|own| (own, now)).into_iter().chain([(key, until)]));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_from_one_address_does_not_stop_those_who_have_started() {
        let (rates, address) = (Rates::default(), Address(None));
        assert!((0..1000).all(|pupil| rates.admit(&address, Some(&format!("pupil {pupil}"))).is_ok()));
        assert!((0..100_000).any(|flood| rates.admit(&address, Some(&flood.to_string())).is_err()));
        assert!(rates.admit(&address, Some("pupil 7")).is_ok());
        assert!((0..100_000).any(|_| rates.admit(&address, Some("pupil 8")).is_err()));
    }
}
