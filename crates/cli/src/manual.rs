//! Shell completions and the manual page, both from the commands' definitions.

use std::io;
use std::process::ExitCode;

use clap::{Command, CommandFactory};
use clap_mangen::Man;

use crate::Stop;
use crate::arguments::Arguments;
use crate::destination::Destination;

fn print(bytes: &[u8]) -> Result<ExitCode, Stop> {
    Destination::open(None, false)?.write(bytes).map(|()| ExitCode::SUCCESS)
}

pub fn completions(shell: clap_complete::Shell) -> Result<ExitCode, Stop> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "plainly", &mut script);
    print(&script)
}

/// One page, with a section for each command.
pub fn manual() -> Result<ExitCode, Stop> {
    fn sections(parent: &Command, page: &mut Vec<u8>) -> io::Result<()> {
        for command in parent.get_subcommands().filter(|command| command.get_name() != "help") {
            let (man, mut own) = (Man::new(command.clone()), Vec::new());
            man.render_description_section(&mut own)?;
            man.render_synopsis_section(&mut own)?;
            man.render_options_section(&mut own)?;
            page.extend(
                format!(".SH \"{}\"\n", command.get_bin_name().unwrap_or_default().to_uppercase()).bytes(),
            );
            let lines = own.split_inclusive(|&byte| byte == b'\n');
            page.extend(lines.flat_map(|line| if line.starts_with(b".SH") { b".PP\n" } else { line }));
            sections(command, page)?;
        }
        Ok(())
    }
    let (mut command, mut page) = (Arguments::command(), Vec::new());
    command.build();
    let man = Man::new(command.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    sections(&command, &mut page)?;
    print(&page)
}
