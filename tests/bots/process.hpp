#pragma once

#include <sys/types.h>

#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

namespace trowel::bots {

/// One run of the program that was built along with this. It is killed when this goes, if it is still running.
class Process {
public:
    /// Its standard error is added to `log`, or if that is empty to our own.
    Process(std::vector<std::string> arguments, const std::filesystem::path& log);
    /// Of another program, which is looked for on the path.
    Process(const std::string& program, std::vector<std::string> arguments, const std::filesystem::path& log);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    [[nodiscard]] pid_t id() const { return id_; }
    /// What follows `start` on the next line of its output that has it. Throws if the output ends first.
    [[nodiscard]] std::string read_after(std::string_view start);
    /// Sends the signal, unless that is 0, and waits. Gives the exit status, or -1 if a signal ended it.
    int end(int signal = 0);

private:
    pid_t id_ = 0;
    std::FILE* output_ = nullptr;
};

}  // namespace trowel::bots
