//! `plainly serve`: the editor, the JSON API, and studies with their owner's pages.

mod access;
mod analyser;
mod api;
mod assets;
mod editor;
mod guard;
mod owner;
mod page;
mod participant;
mod problem;
mod rates;
mod upload;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

pub use access::Access;
pub use analyser::Writing;
use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Router, middleware};
pub use guard::PublicUrl;
use plainly::study::{Engine, Store};
use problem::Problem;
use tokio::net::{TcpListener, TcpSocket};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::timeout::RequestBodyTimeoutLayer;

/// An expert's batch with a long comment on every text is the largest answer.
const LARGEST_ANSWER: usize = 512 * 1024;

#[derive(Clone, Default)]
pub struct Options {
    /// Whether others than this machine can connect.
    pub is_beyond_loopback: bool,
    /// Where a proxy in front of the server is reached.
    pub public_url: Option<PublicUrl>,
    /// With none, there are no studies.
    pub store: Option<Store>,
    pub writing: Writing,
}

impl Options {
    /// Whether nobody may use the editor and the API.
    pub fn is_closed(&self) -> bool {
        matches!(self.writing.access, Access::Local) && (self.is_beyond_loopback || self.public_url.is_some())
    }
}

/// What the routes of studies share.
#[derive(Clone)]
struct Studies {
    store: Store,
    engine: Engine,
    rates: Arc<rates::Rates>,
    public_url: Option<PublicUrl>,
    /// One report or export is worked on at a time, which leaves a core to the participants.
    analysis: Arc<tokio::sync::Semaphore>,
}

/// `report` hears of failures that the owner should know of. It never gets a user's text or address.
pub fn router(options: Options, report: fn(&str)) -> Router {
    let analyser = Arc::new(analyser::Analyser::new(&options));
    let watched = Arc::downgrade(&analyser);
    tokio::spawn(async move {
        while watched.upgrade().map(|analyser| analyser.sessions.drop_idle()).is_some() {
            tokio::time::sleep(Duration::from_secs(30)).await;
        }
    });
    let mut router = editor::routes()
        .merge(api::routes())
        .layer(DefaultBodyLimit::max(upload::LARGEST_REQUEST))
        .route_layer(middleware::from_fn_with_state(analyser.clone(), access::admit))
        .route("/sign-in", post(editor::sign_in))
        .route("/api/openapi.json", get(async || axum::Json(api::openapi())))
        .route("/healthz", get("ok\n"))
        .with_state(analyser)
        .merge(assets::routes());
    if let Some(store) = options.store.clone() {
        let studies = Studies {
            engine: Engine::start(store.clone(), move |error| report(&error.to_string())),
            store,
            rates: Arc::default(),
            public_url: options.public_url.clone(),
            analysis: Arc::new(tokio::sync::Semaphore::new(1)),
        };
        let routes = participant::routes().merge(owner::routes(&studies));
        router = router.merge(routes.layer(DefaultBodyLimit::max(LARGEST_ANSWER)).with_state(studies));
    }
    router
        .fallback(async || Problem::new(StatusCode::NOT_FOUND, "there is nothing at this address"))
        .method_not_allowed_fallback(async || {
            Problem::new(StatusCode::METHOD_NOT_ALLOWED, "this address takes another method")
        })
        .layer(CatchPanicLayer::new())
        .layer(RequestBodyTimeoutLayer::new(Duration::from_secs(30)))
        .layer(middleware::from_fn_with_state(Arc::new(options), guard::guard))
}

/// With room in the queue for a panel that sends everybody at once.
pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(4096)
}

/// Runs until it is interrupted. Whatever was acknowledged is stored by then, so nothing needs finishing.
pub async fn serve(listener: TcpListener, router: Router) -> io::Result<()> {
    let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
    #[cfg(unix)]
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut terminate = tokio::signal::windows::ctrl_close()?;
    tokio::select! {
        served = axum::serve(listener, router.into_make_service_with_connect_info::<SocketAddr>()) => served,
        interrupted = tokio::signal::ctrl_c() => interrupted,
        _ = terminate.recv() => Ok(()),
    }
}
