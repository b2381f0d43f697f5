#pragma once

#include "bot.hpp"

#include <trowel/store/world_file.hpp>

#include <unistd.h>

#include <csignal>
#include <fstream>
#include <sstream>

namespace trowel::bench {

enum class Storage : std::uint8_t { files, postgres };

/// Of the processor.
inline double seconds_used_by(const bots::Process& process) {
    clockid_t clock{};
    clock_getcpuclockid(process.id(), &clock);
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

struct Usage {
    double server_seconds = 0;
    double database_seconds = 0;
    double database_log_bytes = 0;
};

/// `trowel serve --worlds`, on a new folder or a new database, which go when this does.
class Hosted {
public:
    /// `game` is the text of a game file, or empty for the sandbox.
    Hosted(Storage storage, const std::string& game, const std::string& idle_seconds) {
        std::filesystem::create_directories(folder_);
        std::ofstream(folder_ / "game.toml") << game;
        if (storage == Storage::postgres) {
            database_ = std::make_unique<bots::Process>("node", Words{TROWEL_BENCH_FOLDER "/postgres.js", folder_}, "");
            place_ = database_->read_after("url: ");
        }
        key_ = bots::Process({"key", "--worlds", place_}, log_).read_after("");
        process_ =
            std::make_unique<bots::Process>(Words{"serve", game.empty() ? "sandbox" : folder_.string(), "--worlds",
                                                  place_, "--port", "0", "--idle-seconds", idle_seconds},
                                            log_);
        port = static_cast<std::uint16_t>(std::stoi(process_->read_after("The lobby is at http://127.0.0.1:")));
    }

    ~Hosted() {
        process_.reset();
        if (database_) {
            database_->end(SIGTERM);
        }
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }

    Hosted(const Hosted&) = delete;
    Hosted& operator=(const Hosted&) = delete;

    [[nodiscard]] bots::Process& process() const { return *process_; }

    /// So far.
    [[nodiscard]] Usage usage() const {
        Usage usage{seconds_used_by(*process_)};
        if (database_) {
            kill(database_->id(), SIGUSR2);
            std::istringstream(database_->read_after("usage: ")) >> usage.database_seconds >> usage.database_log_bytes;
        }
        return usage;
    }

    void make(const std::string& world) const { std::ignore = ask("PUT", "/worlds/" + world, ""); }
    [[nodiscard]] std::string run(const std::string& world, const std::string& lines) const {
        return ask("POST", "/w/" + world + "/run", lines).body;
    }

    /// Gives a new member's cookie.
    [[nodiscard]] std::string join(const std::string& world, const std::string& name) const {
        const std::string player = R"("player":")" + name + "\"}\n";
        const std::string answers =
            run(world, R"({"op":"join","role":"member",)" + player + R"({"op":"link",)" + player);
        const std::string key = answers.substr(answers.find("#key=") + 5, 64);
        return ask("POST", "/w/" + world + "/join", R"({"key":")" + key + "\"}").cookie;
    }

    [[nodiscard]] World saved(const std::string& world) const {
        const std::filesystem::path copy = folder_ / (world + ".backup");
        bots::Process({"backup", copy, "--worlds", place_, "--name", world}, log_).end();
        return read_world(copy);
    }

    std::uint16_t port = 0;

private:
    using Words = std::vector<std::string>;

    [[nodiscard]] bots::Response ask(const std::string& method, const std::string& path,
                                     const std::string& body) const {
        bots::Response response = bots::fetch(port, method, path, body, "", key_);
        if (response.status >= 300) {
            throw std::runtime_error(path + " answered " + response.body);
        }
        return response;
    }

    std::filesystem::path folder_ = folder_on_disk() / ("trowel-hosted-" + std::to_string(getpid()));
    std::filesystem::path log_ = folder_ / "log";
    std::string place_ = folder_ / "worlds";
    std::string key_;
    std::unique_ptr<bots::Process> database_;
    std::unique_ptr<bots::Process> process_;
};

}  // namespace trowel::bench
