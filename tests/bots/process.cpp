#include "bots/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>
#include <utility>

namespace trowel::bots {

Process::Process(std::vector<std::string> arguments, const std::filesystem::path& log)
    : Process(TROWEL_PROGRAM, std::move(arguments), log) {}

Process::Process(const std::string& program, std::vector<std::string> arguments, const std::filesystem::path& log) {
    arguments.insert(arguments.begin(), program);
    std::vector<char*> words(arguments.size() + 1);
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        words[index] = arguments[index].data();
    }
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw std::runtime_error("cannot make a pipe");
    }
    posix_spawn_file_actions_t actions{};
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    if (!log.empty()) {
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_APPEND, 0644);
    }
    const int failure = posix_spawnp(&id_, words[0], &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (failure != 0) {
        close(ends[0]);
        throw std::runtime_error("cannot start " + arguments[0]);
    }
    output_ = fdopen(ends[0], "r");
}

Process::~Process() {
    end(SIGKILL);
    std::fclose(output_);
}

std::string Process::read_after(std::string_view start) {
    std::array<char, 1024> letters{};
    while (std::fgets(letters.data(), letters.size(), output_) != nullptr) {
        const std::string line(letters.data());
        if (const std::size_t found = line.find(start); found != std::string::npos) {
            return line.substr(found + start.size(), line.size() - found - start.size() - 1);
        }
    }
    throw std::runtime_error("the program ended without printing " + std::string(start));
}

int Process::end(int signal) {
    int status = 0;
    if (id_ == 0 || kill(id_, signal) != 0 || waitpid(std::exchange(id_, 0), &status, 0) < 0) {
        return -1;
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace trowel::bots
