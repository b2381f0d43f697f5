#include "bots/served.hpp"

#include <unistd.h>

#include <fstream>

namespace trowel::bots {

Served::Served(const std::filesystem::path& parent, const GameFiles& files)
    : folder(parent / ("trowel-served-" + std::to_string(getpid()))) {
    std::filesystem::create_directories(folder);
    std::ofstream(folder / "game.toml") << files.game;
    if (!files.starter.empty()) {
        std::ofstream(folder / "starter.jsonl") << files.starter;
    }
    start();
    invitation_ = Process({"link", "--invite", "--world", world}, log).read_after("#key=");
}

Served::~Served() {
    process_.reset();
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
}

void Served::start() {
    process_ =
        std::make_unique<Process>(std::vector<std::string>{"serve", folder, "--world", world, "--port", "0"}, log);
    port_ = static_cast<std::uint16_t>(std::stoi(process_->read_after("http://127.0.0.1:")));
}

std::string Served::join(const std::string& name) const {
    const auto ask = [&] {
        return fetch(port_, "POST", "/join", R"({"key":")" + invitation_ + R"(","name":")" + name + "\"}");
    };
    Response response = ask();
    // The server lets in only so many newcomers a second.
    for (int tries = 0; response.status == 429 && tries < 100; ++tries) {
        pump(std::chrono::milliseconds(20));
        response = ask();
    }
    if (response.cookie.empty()) {
        throw std::runtime_error("cannot join: " + response.body);
    }
    return response.cookie;
}

double metric_at(std::uint16_t port, const std::string& name) {
    const std::string report = fetch(port, "GET", "/metrics").body;
    const std::size_t line = report.find("\n" + name + " ");
    if (line == std::string::npos) {
        throw std::runtime_error("there is no metric " + name);
    }
    return std::stod(report.substr(line + name.size() + 2));
}

}  // namespace trowel::bots
