use std::net::IpAddr;
use std::path::PathBuf;

use clap::{Args, Subcommand};
use plainly::study::templates::Template;
use plainly_server::PublicUrl;

use super::one_of;

pub const STUDY_EXAMPLES: &str = "Examples:
  plainly study new pilot --template crowd --from leaflets/
  plainly serve --study pilot
  plainly study export pilot
  plainly train pilot/export/texts.csv --pairs pilot/export/pairs.csv --output pilot.model";

#[derive(Args)]
pub struct DatabaseArgument {
    /// An SQLite file or a postgres:// URL [default: study.db in the study's folder]
    #[arg(long, value_name = "PATH|URL", env = "PLAINLY_DATABASE", hide_env_values = true)]
    pub database: Option<String>,
}

#[derive(Args)]
pub struct StudyArguments {
    /// The study's folder. With --database, its name will do
    #[arg(value_name = "DIR")]
    pub study: PathBuf,
    #[command(flatten)]
    pub database: DatabaseArgument,
}

#[derive(Subcommand)]
pub enum StudyCommand {
    /// Write a working study to edit
    New {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// What the participants do
        #[arg(long, default_value = "crowd", ignore_case = true, value_parser = one_of(Template::ALL.map(|own| (own.name(), own))))]
        template: Template,
        /// The language of its pages and samples: en, nl or ja
        #[arg(long, value_name = "CODE")]
        lang: Option<String>,
        /// Cut these documents into snippets of 100 to 200 words, in place of the samples
        #[arg(long, value_name = "PATH")]
        from: Option<PathBuf>,
        /// The most snippets to take
        #[arg(long, value_name = "N", default_value = "100", requires = "from")]
        count: usize,
    },
    /// Name every mistake in a study
    Check {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Store the study as it now stands, as the version that new participants get
    Publish(StudyArguments),
    /// Make a personal link for each name
    Invite {
        #[command(flatten)]
        study: StudyArguments,
        /// Whom each link is for; only the owner sees this
        #[arg(value_name = "NAME")]
        labels: Vec<String>,
        /// Make a link whose answers are not recorded
        #[arg(long)]
        preview: bool,
        /// Revoke the invitation with this id
        #[arg(long, value_name = "ID", conflicts_with_all = ["labels", "preview"])]
        revoke: Option<String>,
        /// Where the server is reached [default: http://localhost:8080]
        #[arg(long, value_name = "URL", env = "PLAINLY_PUBLIC_URL")]
        public_url: Option<PublicUrl>,
    },
    /// Write the answers as tables
    Export {
        #[command(flatten)]
        study: StudyArguments,
        /// The folder to write [default: export in the study's folder]
        #[arg(short, long, value_name = "DIR")]
        output: Option<PathBuf>,
    },
    /// Write the analyses and figures as one HTML page
    Report {
        #[command(flatten)]
        study: StudyArguments,
        /// The file to write [default: report.html in the study's folder]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
}

#[derive(Args)]
pub struct ServeArguments {
    /// Publish the study in this folder, and run it; may be repeated
    #[arg(long = "study", value_name = "DIR")]
    pub studies: Vec<PathBuf>,
    #[command(flatten)]
    pub database: DatabaseArgument,
    /// 0 takes any free one
    #[arg(long, default_value = "8080")]
    pub port: u16,
    /// The address to listen on; 0.0.0.0 lets other machines connect
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    pub host: IpAddr,
    /// Where a proxy in front of this server is reached, as in https://study.example.org
    #[arg(long, value_name = "URL", env = "PLAINLY_PUBLIC_URL")]
    pub public_url: Option<PublicUrl>,
    /// Replace the owner's secret, and print the new one
    #[arg(long)]
    pub new_secret: bool,
    /// Open the editor in the browser
    #[arg(long)]
    pub open: bool,
    /// Let those who have this token use the editor and the API
    #[arg(long, env = "PLAINLY_TOKEN", hide_env_values = true)]
    pub token: Option<String>,
    /// Let anybody who can connect use the editor and the API
    #[arg(long, conflicts_with = "token")]
    pub public: bool,
    /// Offer the model deep, or one from `plainly train` under its file's name; may be repeated
    #[arg(long = "model", value_name = "deep|FILE")]
    pub models: Vec<String>,
    /// The settings that the editor and the API start from [default: the nearest plainly.toml]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}
