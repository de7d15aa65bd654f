#[global_allocator]
static ALLOCATOR: plainly_cli::Allocator = plainly_cli::Allocator;

fn main() -> std::process::ExitCode {
    plainly_cli::run(std::env::args_os())
}
