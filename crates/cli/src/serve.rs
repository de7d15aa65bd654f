use std::path::Path;
use std::process::ExitCode;

use plainly::Suggester;
use plainly::check::SettingsFile;
use plainly_server::{Access, Options, Writing};

use crate::arguments::{ServeArguments, find_model};
use crate::study::{print, read};
use crate::{Stop, messages};

pub fn run(arguments: ServeArguments) -> Result<ExitCode, Stop> {
    let runtime = tokio::runtime::Runtime::new()?;
    let served = runtime.block_on(serve(arguments));
    runtime.shutdown_background();
    served.map(|()| ExitCode::SUCCESS)
}

const SHORTEST_TOKEN: usize = 16;

fn writing(arguments: &ServeArguments) -> Result<Writing, Stop> {
    let access = match arguments.token.as_deref().map(str::trim) {
        Some(token) if token.len() < SHORTEST_TOKEN => {
            return Err(Stop::Error(format!(
                "a token needs {SHORTEST_TOKEN} characters or more, so that nobody can guess it"
            )));
        }
        Some(token) => Access::Token(token.into()),
        None if arguments.public => Access::Open,
        None => Access::Local,
    };
    let settings = SettingsFile::open(arguments.config.as_deref(), Some(Path::new(".")))?.into();
    let named = |name: &String| {
        Ok((Path::new(name).file_stem().unwrap_or_default().display().to_string(), find_model(name)?))
    };
    let models = arguments.models.iter().map(named).collect::<Result<_, Stop>>()?;
    Ok(Writing { access, suggester: Suggester::of_user()?, settings, models })
}

async fn serve(arguments: ServeArguments) -> Result<(), Stop> {
    let writing = writing(&arguments)?;
    let ServeArguments { studies, database, port, host, public_url, new_secret, open, .. } = arguments;
    if studies.len() > 1 && database.database.is_none() {
        return Err(Stop::Error("several studies need one database; name it with --database".into()));
    }
    let definitions = studies.iter().map(|folder| read(folder)).collect::<Result<Vec<_>, _>>()?;
    // Each participant holds a connection, and many systems start a process with room for 1,024 files or fewer.
    let _ = rlimit::increase_nofile_limit(65_536);
    let listener = plainly_server::listen((host, port).into()).map_err(|error| {
        Stop::Error(format!("cannot listen on {host}, port {port}: {error}; choose another with --port"))
    })?;
    let mut local = listener.local_addr()?;
    if host.is_unspecified() {
        local.set_ip([127, 0, 0, 1].into());
    }
    let base = public_url.as_ref().map_or(format!("http://{local}"), ToString::to_string);
    let mut lines = vec![format!("Listening on http://{}", listener.local_addr()?)];
    let mut options = Options { is_beyond_loopback: !host.is_loopback(), public_url, store: None, writing };
    lines.push(match options.is_closed() {
        true => {
            "The editor and the API are closed, as others can connect. --token or --public opens them.".into()
        }
        false => format!("Editor  {base}/"),
    });
    if !studies.is_empty() || database.database.is_some() {
        let own = database.open(studies.first().map_or(Path::new(""), |folder| folder), true).await?;
        for study in definitions {
            own.publish(&study).await?;
        }
        for study in own.studies().await? {
            lines.push(format!(
                "Study   {base}/s/{}  (version {}, {})",
                study.name,
                study.version,
                study.status.name()
            ));
        }
        lines.push(format!("Owner   {base}/admin"));
        lines.extend(
            own.make_owner_secret(new_secret).await?.map(|secret| {
                format!("Secret  {secret}  (for the owner's pages; it is shown only this once)")
            }),
        );
        options.store = Some(own);
    }
    print(&(lines.join("\n") + "\n"))?;
    if let Some(Err(error)) = open.then(|| open::that_detached(&base)) {
        messages::note(&format!("cannot start a browser ({error}); open {base} yourself"));
    }
    let store = options.store.clone();
    plainly_server::serve(listener, plainly_server::router(options, messages::error)).await?;
    if let Some(store) = store {
        // Closing folds SQLite's log into the one file. It is safe without that, so it gets little time.
        let _ = tokio::time::timeout(std::time::Duration::from_secs(3), store.close()).await;
    }
    Ok(())
}
