# shellcheck shell=bash
# Builds and checks the C# binding, in build/csharp. Sourced by ./dev.

enter_dotnet() {
    install_environment dotnet
    export DOTNET_ROOT=$PWD/.pixi/envs/dotnet/lib/dotnet DOTNET_CLI_HOME=$PWD/build/csharp/home
    export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
    export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
    # Or each build would leave servers running.
    export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
    export PATH=$DOTNET_ROOT:$PATH
    mkdir -p "$DOTNET_CLI_HOME"
}

# The analyzers run in every build, and their warnings are errors.
build_csharp() {
    enter_dotnet
    say "Building the C# binding, its example and its tests"
    quietly dotnet build tests/csharp --configuration Release
}

# format_csharp [OPTION...]
format_csharp() {
    enter_dotnet
    local folder
    for folder in bindings/csharp tests/csharp examples/csharp; do
        dotnet format whitespace "$folder" --folder "$@"
    done
}
