fn main() -> std::process::ExitCode {
    pde::run(std::env::args_os())
}
